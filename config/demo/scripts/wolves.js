// Wolves shy from fire, and the valley counts their dead: see toll_bridge in content/world.yaml.

/** @param {Strake.Entity} critter */
function holds_torch(critter) {
    return critter.children("item").some(function (item) {
        return item.slot === "hand" && item.proto === "torch";
    });
}

strake.on("ai.may_target", {optional: true}, function (critter, target, cause) {
    var is_shy = critter["critters.faction"] === "wolves" && critter.proto !== "pack_leader";
    if (is_shy && cause === "seen" && holds_torch(target)) refuse("fire", "wolves shy from fire");
});

strake.on("combat.killed", {optional: true}, function (victim) {
    if (victim["critters.faction"] !== "wolves" || !strake.has("worldsim.publish")) return;
    worldsim.publish("wolves_slain", Number(worldsim.fact("wolves_slain")) + 1, true);
});
