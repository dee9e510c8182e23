var earshot = 2;

/**
 * Asked first of any entity that a player names. It refuses alike for all that is out of earshot or
 * does not exist, so that a player learns nothing by guessing ids.
 * @param {Strake.CritterEntity} player
 * @param {Strake.AnyEntity} other
 */
exports.expect_near = function (player, other) {
    if (player.condition !== "alive") refuse("unable", "you are in no state for that");
    var map = player.holder;
    var is_here = other.exists && map !== null && map.type === "map" && other.holder === map;
    if (!is_here || maps.distance(player, other) > earshot) refuse("too_far", "step up closer");
};
