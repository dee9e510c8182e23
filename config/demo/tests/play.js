// The moves that several tests make.

/** @typedef {import("strake/test").Game} Game */
/** @typedef {import("strake/test").Player} Player */
/** @typedef {Strake.Prototype<"item">} Item */

/** @param {Game} game @param {Player} player @param {Item} proto */
exports.count = function (game, player, proto) {
    return game.call("items.count", player.id, proto);
};

/** @param {Game} game @param {Player} player @param {Item} proto @param {number} [count] */
exports.give = function (game, player, proto, count) {
    return game.call("items.create", proto, player.id, count || 1);
};

/**
 * The oldest such item that it holds.
 * @param {Game} game @param {{id: number}} holder @param {Item} proto
 * @returns {number}
 */
exports.carried = function (game, holder, proto) {
    return game.call("scripting.eval", "strake.entity(" + holder.id + ").children('item')" +
        ".find(function (item) { return item.proto === '" + proto + "'; })");
};

/** @param {Game} game @param {number} id @returns {string} */
exports.map_of = function (game, id) {
    return game.call("scripting.eval", "strake.entity(" + id + ").holder.proto");
};

/**
 * Goes to the oldest of a prototype, and returns it.
 * @param {Game} game @param {Player} player @param {Strake.Prototype} proto
 */
exports.visit = function (game, player, proto) {
    var target = game.find(proto);
    player.stand_by(target);
    return target;
};

/** @param {Game} game @param {Player} player @param {Strake.Prototype} proto */
exports.gather = function (game, player, proto) {
    game.advance(player.call("actions.gather", exports.visit(game, player, proto)) - Date.now());
};

/** @param {Game} game @param {Player} player @param {Strake.Prototype} recipe */
exports.craft = function (game, player, recipe) {
    game.advance(player.call("crafting.craft", recipe) - Date.now());
};

/**
 * Keeps up with it, and strikes until it is dead.
 * @param {Game} game @param {Player} player @param {number} foe
 */
exports.kill = function (game, player, foe) {
    for (var blows = 0; game.get(foe, "critters.condition") !== "dead"; blows += 1) {
        if (blows === 20) throw new Error("it will not die");
        player.stand_by(foe);
        player.call("combat.attack", foe);
        game.advance(1000);
    }
};
