// Talking to the warden and the innkeeper, and the marks over their heads.

var dialogue = require("./dialogue");
var player = require("./player");

/**
 * @typedef {object} Giver
 * @property {string} name Of the quest: the server has NAME.talk and NAME.stage.
 * @property {string} last The stage that pays.
 * @property {(self: Strake.Entity) => boolean} is_due Whether talking would reach that now.
 */

/** @type {Record<string, Giver>} */
var givers = {
    warden: {
        name: "quest",
        last: "done",
        is_due: function (self) { return self["quest.stage"] === "report"; }
    },
    innkeeper: {
        name: "errand",
        last: "paid",
        is_due: function (self) {
            return self["errand.stage"] === "asked" && player.count("lantern") > 0;
        }
    }
};

/** @param {Strake.Entity} critter */
function giver_of(critter) {
    return critter.proto && player.can_address(critter) ? givers[critter.proto] : undefined;
}

/** @param {Strake.Entity} critter */
function talk(critter) {
    var giver = giver_of(critter);
    var self = strake.self;
    if (!giver || !self) return;
    var name = giver.name;
    var last = giver.last;
    var before = self[name + ".stage"];
    var arrows = player.count("arrow");
    strake.call(name + ".talk", critter, function (answer) {
        if (ui.refused(answer) || !strake.self) return;
        var stage = strake.self[name + ".stage"];
        var is_paid = stage === last && before !== last;
        // Once bows are known, the warden pays in arrows.
        var reward = name === "quest" && player.count("arrow") > arrows ? "late_reward" : "reward";
        dialogue.reply(critter, name + ".says." + (is_paid ? reward : stage), answer);
        if (is_paid) view.burst("sparkle", strake.self);
    });
}

strake.offer("talk", {
    reach: 2,
    label: function (entity) { return giver_of(entity) ? texts.get("offer.talk") : null; }
}, talk);

/** @param {string} sign @param {Strake.Box} box */
function draw_mark(sign, box) {
    draw.ellipse(box, "well");
    draw.ellipse(box, "accent", 2);
    draw.text(sign, {x: box.x + box.width / 2, y: box.y + 2},
              {size: 17, bold: true, color: "#ffe14a", align: "centre"});
}

// Before the labels, so that a mark covers nothing that is said.
strake.on("draw.sprites", function () {
    var self = strake.self;
    if (!self) return;
    var bob = 2 * Math.sin(strake.now() / 250);
    for (var critters = strake.list("critter"), i = 0; i < critters.length; ++i) {
        var giver = giver_of(critters[i]);
        var box = giver && view.bounds_of(critters[i]);
        var feet = box && view.screen_of(critters[i]);
        if (!giver || !box || !feet) continue;
        var is_new = self[giver.name + ".stage"] === "unasked";
        if (!is_new && !giver.is_due(self)) continue;
        draw_mark(is_new ? "!" : "?", {x: feet.x - 12, y: box.y - 46 + bob, width: 24, height: 24});
    }
});

var is_greeted = false;

strake.on("client.connection", function (state, gate) {
    if (gate !== "ready" || is_greeted) return;
    is_greeted = true;
    strake.call("greeter.hello", function (answer) {
        var self = strake.self;
        if (answer.failure || !self) return;
        var key = self["greeter.visits"] > 1 ? "greeter.again" : "greeter.first";
        ui.notice(texts.get(key, {name: self["critters.name"]}), "accent");
    });
});
