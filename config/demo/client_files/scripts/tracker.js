// Says what to do next, at the right of the screen. A click folds a quest away.

var player = require("./player");
var recipes = require("./recipes");

var title_height = 20;
var row_height = 26;

/**
 * @typedef {object} Task
 * @property {string} quest
 * @property {Strake.Text} text
 * @property {Record<string, number>} needs Items, and how many of each.
 */

/** @type {Record<string, boolean>} */
var folded = {};
var has_had_bow = false;
var was_under_way = false;

/** @param {string} key @param {Record<string, number>} [needs] @returns {Task} */
function step(key, needs) {
    return {quest: "quest", text: texts.get(key), needs: needs || {}};
}

/** @param {string} name Of a recipe. @param {string} gather @param {string} craft Keys of texts. */
function making(name, gather, craft) {
    var needs = recipes.inputs(name);
    var protos = Object.keys(needs);
    var is_ready = protos.length > 0 && protos.every(function (proto) {
        return player.count(proto) >= needs[proto];
    });
    return step(is_ready ? craft : gather, needs);
}

function is_weapon_stowed() {
    var weapons = player.items().filter(function (item) { return item["combat.damage"] > 0; });
    return weapons.length > 0 && !weapons.some(function (item) { return item.slot === "hand"; });
}

/** @param {string} stage */
function next_step(stage) {
    if (stage === "arm") return making("make_spear", "quest.arm", "quest.craft");
    if (stage === "hunt") return step(is_weapon_stowed() ? "quest.equip" : "quest.attack");
    if (stage !== "done") return step("quest." + stage);
    if (!recipes.needs_research("make_bow")) return making("make_bow", "quest.bow", "quest.bow");
    return step(player.count("bowyers_notes") > 0 ? "quest.read" : "quest.study");
}

/** @param {Strake.Entity} self @returns {Task[]} */
function tasks_of(self) {
    var tasks = [];
    var stage = self["quest.stage"];
    if (stage === "done" && player.count("bow") > 0 && !has_had_bow) {
        has_had_bow = true;
        if (was_under_way) ui.notice(texts.get("quest.complete"), "accent");
    }
    was_under_way = !has_had_bow;
    if (was_under_way) tasks.push(next_step(stage));
    if (self["errand.stage"] === "asked") {
        var key = player.count("lantern") > 0 ? "errand.found" : "errand.asked";
        tasks.push({quest: "errand", text: texts.get(key), needs: {lantern: 1}});
    }
    return tasks;
}

/** @param {Strake.Box} row @param {string} proto @param {number} wanted */
function draw_need(row, proto, wanted) {
    var got = Math.min(player.count(proto), wanted);
    var color = got === wanted ? "good" : "muted";
    draw.icon(proto, ui.cut_left(row, 24, ui.gap));
    ui.label(ui.cut_right(row, 50), got + " / " + wanted, {size: 13, color: color, align: "right"});
    ui.label(row, texts.name_of(proto), {size: 13, color: color});
}

/** @param {Strake.Box} free @param {Task} task */
function draw_task(free, task) {
    var needs = Object.keys(task.needs);
    var style = {size: 13, wrap: free.width - 2 * ui.padding};
    var height = 2 * ui.padding + title_height - 4;
    var text_height = 8 + draw.measure(task.text, style).height;
    var needs_height = needs.length > 0 ? needs.length * row_height + 4 : 0;
    // Where room is short, the list goes first, and then the text.
    if (height > free.height) return;
    var is_open = !folded[task.quest] && height + text_height <= free.height;
    if (is_open) height += text_height;
    if (is_open && height + needs_height <= free.height) height += needs_height;
    else needs = [];
    var box = ui.cut_top(free, height, ui.gap);
    var rest = ui.panel(box);
    if (ui.touch("tracker." + task.quest, box).clicked) folded[task.quest] = is_open;
    rest.y -= 3;
    var title = ui.cut_top(rest, title_height, 5);
    ui.label(ui.cut_right(title, 14), is_open ? "−" : "+", {color: "muted", align: "right"});
    ui.label(title, texts.get(task.quest + ".title"), {bold: true, color: "accent"});
    if (!is_open) return;
    ui.paragraph(rest, task.text, style, 6);
    needs.forEach(function (proto) {
        draw_need(ui.cut_top(rest, row_height), proto, task.needs[proto]);
    });
}

strake.on("draw.interface", function (free) {
    if (strake.self) tasks_of(strake.self).forEach(function (task) { draw_task(free, task); });
});

strake.on("entity.changed", function (entity, property) {
    if (entity !== strake.self) return;
    if (property !== "quest.stage" && property !== "errand.stage") return;
    folded[property.split(".")[0]] = false;
    sounds.play("quest");
});
