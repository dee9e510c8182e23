// The dog follows whoever last fed it, until it is told to stay.
// `dog.feed` is also its `actions.on_use`.

var reach = require("./reach");

// For clients, which are not shown `ai.leader`.
strake.property("dog.master", {of: "critter", type: "entity?", audience: "public"});

/** @param {Strake.CritterEntity} player @param {Strake.AnyEntity} dog */
function expect_dog(player, dog) {
    reach.expect_near(player, dog);
    if (dog.proto !== "dog") refuse("no_dog", "that is not the dog");
    if (!strake.has("ai.follow")) refuse("asleep", "the dog will not stir");
}

strake.operation("dog.feed", {
    help: "Give the dog some meat, so that it follows you and joins your fights",
    params: {player: "actor", food: "entity?", dog: "entity?"},
    callers: "players"
}, function (player, food, dog) {
    if (!dog) return refuse("no_dog", "name the dog");
    expect_dog(player, dog);
    if (!food || !food.exists || food.holder !== player || food.type !== "item" ||
        !food["items.tags"].includes("meat")) {
        return refuse("not_meat", "the dog wants meat");
    }
    items.destroy(food, 1);
    ai.follow(dog, player);
    dog["dog.master"] = player;
});

strake.operation("dog.stay", {
    help: "Tell the dog that follows you to stay where it is",
    params: {player: "actor", dog: "entity"},
    callers: "players"
}, function (player, dog) {
    expect_dog(player, dog);
    if (dog["ai.leader"] !== player) refuse("not_yours", "the dog does not follow you");
    ai.follow(dog);
    dog["dog.master"] = null;
});
