// Says what to do next, at the right of the screen. A click folds a quest away.

var player = require("./player");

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

/** @param {Strake.Entity} self @returns {Task[]} */
function tasks_of(self) {
    var tasks = [];
    var stage = self["quest.stage"];
    if (stage === "done" && player.count("bow") > 0) has_had_bow = true;
    if (!has_had_bow) {
        /** @type {Record<string, number>} */
        var needs = stage === "arm" ? {wood: 2, flint: 1} : {};
        var is_ready = stage === "arm" && Object.keys(needs).every(function (proto) {
            return player.count(proto) >= needs[proto];
        });
        var text = texts.get(is_ready ? "quest.craft" : "quest." + stage);
        tasks.push({quest: "quest", text: text, needs: needs});
    }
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
    var is_open = !folded[task.quest];
    var needs = Object.keys(task.needs);
    var style = {size: 13, wrap: free.width - 2 * ui.padding};
    var height = 2 * ui.padding + title_height - 4;
    if (is_open) height += 8 + draw.measure(task.text, style).height + needs.length * row_height;
    if (is_open && needs.length > 0) height += 4;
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
