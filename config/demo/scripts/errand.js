// The innkeeper keeps losing a lantern, and pays each player once for bringing it back.

var reward = 25;
var earshot = 2;
var keeps_it_ms = 5 * 60 * 1000;

strake.property("errand.stage", {of: "critter", type: "enum<unasked|asked|paid>", audience: "owner"});

strake.operation("errand.talk", {
    help: "Talk to the innkeeper about the lost lantern",
    params: {player: "actor", innkeeper: "entity"},
    result: "text",
    callers: "players"
}, function (player, innkeeper) {
    if (innkeeper.proto !== "innkeeper") refuse("no_errand", "only the innkeeper has an errand");
    if (player.holder !== innkeeper.holder || maps.distance(player, innkeeper) > earshot) {
        refuse("too_far", "step up to the innkeeper");
    }
    if (player.stage === "paid") return "Thank you again.";
    if (player.stage === "unasked" || items.count(player, "lantern") === 0) {
        player.stage = "asked";
        return "I left my lantern somewhere in the village. Would you fetch it?";
    }
    items.take(player, "lantern", 1);
    items.create("coin", player, reward);
    player.stage = "paid";
    // A key of its own, so that one lantern's timer does not replace another's.
    innkeeper.schedule("errand.lose_lantern", {delay: keeps_it_ms, key: "lantern of " + player.id});
    return "There it is! Take these " + reward + " coins.";
});

strake.timer("errand.lose_lantern", {help: "Leave a lantern lying about"}, function (innkeeper) {
    if (innkeeper.holder && innkeeper.holder.type === "map") items.create("lantern", innkeeper.holder);
});
