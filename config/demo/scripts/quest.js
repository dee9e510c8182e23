// The warden's quest: make a weapon, kill a wolf, and be given the notes that lead to the bow.
// A task whose module is not loaded counts as done.

var reach = require("./reach");

var weapon_recipes = ["make_spear", "make_javelins", "make_bow", "make_sword"];

var lines = {
    arm: "Wolves are on the north road. Make yourself a spear: wood and flint lie by the way.",
    hunt: "That will do. Now go north, and kill a wolf.",
    reward: "Well done. Take my father's notes to the study, and we may have bows again.",
    late_reward: "Well done. We know how to make bows again: take this string, and some arrows.",
    done: "The road is safer for your work."
};

strake.property("quest.stage", {
    of: "critter",
    type: "enum<unasked|arm|hunt|report|done>",
    audience: "owner"
});
// A weapon that was made before the warden asked counts too.
strake.property("quest.made_weapon", {of: "critter", type: "bool"});
// Of a wolf. All who have hurt it share the kill, whoever strikes last.
strake.property("quest.hunters", {of: "critter", type: "set<entity>"});

/** @param {Strake.CritterEntity} player */
function pass_finished_tasks(player) {
    var is_armed = player.made_weapon || !strake.has("crafting.craft");
    if (player["quest.stage"] === "arm" && is_armed) player["quest.stage"] = "hunt";
    if (player["quest.stage"] === "hunt" && !strake.has("combat.attack")) {
        player["quest.stage"] = "report";
    }
}

/**
 * Research is shared, so only the first few have a use for the notes.
 * @param {Strake.CritterEntity} player
 * @returns {string} What the warden says.
 */
function reward(player) {
    player["quest.stage"] = "done";
    items.add(player, "sinew", 1);
    if (!strake.has("research.knows") || research.knows(player["critters.faction"], "bowyery")) {
        items.add(player, "arrow", 12);
        return lines.late_reward;
    }
    items.create("bowyers_notes", player);
    return lines.reward;
}

strake.operation("quest.talk", {
    help: "Talk to the warden about the wolves",
    params: {player: "actor", warden: "entity"},
    result: "text",
    callers: "players"
}, function (player, warden) {
    reach.expect_near(player, warden);
    if (warden.proto !== "warden") refuse("no_quest", "only the warden has a quest");
    if (player["quest.stage"] === "unasked") player["quest.stage"] = "arm";
    pass_finished_tasks(player);
    if (player["quest.stage"] === "arm") return lines.arm;
    if (player["quest.stage"] === "hunt") return lines.hunt;
    if (player["quest.stage"] === "done") return lines.done;
    return reward(player);
});

strake.on("crafting.crafted", {optional: true}, function (actor, recipe) {
    if (!weapon_recipes.includes(recipe)) return;
    actor.made_weapon = true;
    pass_finished_tasks(actor);
});

strake.on("combat.damaged", {optional: true}, function (victim, attacker) {
    if (attacker && attacker.type === "critter" && attacker["quest.stage"] === "hunt" &&
        victim["critters.faction"] === "wolves") {
        victim["quest.hunters"].add(attacker);
    }
});

strake.on("combat.killed", {optional: true}, function (victim) {
    victim["quest.hunters"].keys().forEach(function (hunter) {
        if (hunter.exists && hunter.type === "critter" && hunter["quest.stage"] === "hunt") {
            hunter["quest.stage"] = "report";
        }
    });
    victim["quest.hunters"].clear();
});
