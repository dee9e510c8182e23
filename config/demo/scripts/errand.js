// The innkeeper keeps losing a lantern, and pays each player once for bringing it back.

var reach = require("./reach");

var reward = 25;
var keeps_it_ms = 60 * 1000;

strake.property("errand.stage", {
    of: "critter",
    type: "enum<unasked|asked|paid>",
    audience: "owner"
});

/** @param {Strake.Entity} innkeeper */
function lose_lantern_soon(innkeeper) {
    if (innkeeper.due("errand.lose_lantern") === null) {
        innkeeper.schedule("errand.lose_lantern", keeps_it_ms);
    }
}

strake.operation("errand.talk", {
    help: "Talk to the innkeeper about the lost lantern",
    params: {player: "actor", innkeeper: "entity"},
    result: "text",
    callers: "players"
}, function (player, innkeeper) {
    reach.expect_near(player, innkeeper);
    if (innkeeper.proto !== "innkeeper") refuse("no_errand", "only the innkeeper has an errand");
    if (player["errand.stage"] === "paid") return "Thank you again.";
    // Also at the asking, for somebody may have walked off with the last one.
    lose_lantern_soon(innkeeper);
    if (player["errand.stage"] === "unasked" || items.count(player, "lantern") === 0) {
        player["errand.stage"] = "asked";
        return "I left my lantern somewhere in the village. Would you fetch it?";
    }
    items.take(player, "lantern", 1);
    items.create("coin", player, reward);
    player["errand.stage"] = "paid";
    return "There it is! Take these " + reward + " coins.";
});

strake.timer("errand.lose_lantern", {help: "Leave a lantern lying about"}, function (innkeeper) {
    var map = innkeeper.holder;
    if (map && map.type === "map" && items.count(map, "lantern") === 0) {
        items.create("lantern", map);
    }
});
