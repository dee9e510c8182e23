var t = require("strake/test");
var play = require("./play");

t.test("a player is greeted as new only once", function (game) {
    var ada = game.join("Ada");
    t.ok(/^Welcome, /.test(ada.call("greeter.hello")));
    t.ok(ada.sees(game.find("warden")) && ada.sees(game.find("deadfall")));
    ada.quit();
    t.ok(/^Welcome back, /.test(game.join("Ada").call("greeter.hello")));
});

t.test("no villager walks onto the warden", function (game) {
    var cell = game.get(game.find("warden"), "maps.cell");
    if (!cell) throw new Error("the warden stands nowhere");
    var villager = game.call("critters.create", "villager", game.find("village"), [32, 15]);
    t.equal(game.call("critters.walk", villager, cell), false);
    t.equal(game.call("critters.walk", villager, [31, 14]), true);
});

t.test("the innkeeper pays once for the lantern, and loses it again", function (game) {
    var ada = game.join("Ada");
    var innkeeper = game.find("innkeeper");
    var lantern = game.find("lantern");
    var village = game.find("village");
    var coins = game.call("items.count", ada.id, "coin");
    ada.stand_by(lantern);
    ada.call("items.pick_up", lantern);
    t.refused("too_far", function () { ada.call("errand.talk", innkeeper); });
    t.refused("no_errand", function () { ada.call("errand.talk", ada.id); });

    ada.stand_by(innkeeper);
    ada.call("errand.talk", innkeeper);
    t.equal(ada.get("errand.stage"), "asked");
    ada.call("errand.talk", innkeeper);
    ada.call("errand.talk", innkeeper);
    t.equal(game.call("items.count", ada.id, "coin"), coins + 25);
    t.equal(game.call("items.count", village, "lantern"), 0);

    game.reload();
    game.advance(60 * 1000);
    t.equal(game.call("items.count", village, "lantern"), 1);

    // One who walks off with it does not spoil the errand for the next.
    game.call("items.move", play.carried(game, {id: village}, "lantern"), ada.id);
    var bob = game.join("Bob");
    bob.stand_by(innkeeper);
    for (var minute = 0; minute < 2; minute += 1) {
        bob.call("errand.talk", innkeeper);
        game.advance(60 * 1000);
        t.equal(game.call("items.count", village, "lantern"), 1);
    }
});

t.test("the village is safe, and has a pony to ride and a cart to pull", function (game) {
    var ada = game.join("Ada");
    var guard = play.visit(game, ada, "guard");
    t.refused("safe_map", function () { ada.call("combat.attack", guard); });

    ada.call("actions.ride", play.visit(game, ada, "pony"));
    ada.call("actions.steer", [32, 26]);
    game.advance(2000);
    t.equal(game.get(ada.id, "maps.cell"), [32, 26]);
    ada.call("actions.dismount");

    var cart = play.visit(game, ada, "handcart");
    ada.call("actions.pull", cart);
    ada.call("critters.walk", [31, 21]);
    game.advance(3000);
    t.equal(game.get(cart, "maps.cell"), [30, 21]);
});

t.test("the dog follows whoever feeds it, out of the village too", function (game) {
    var ada = game.join("Ada");
    var dog = play.visit(game, ada, "dog");
    var bread = play.give(game, ada, "bread");
    game.advance(3000);
    t.equal(game.get(dog, "ai.leader"), null);
    ada.stand_by(dog);
    t.refused("not_meat", function () { ada.call("actions.use", bread, dog); });
    t.refused("not_yours", function () { ada.call("dog.stay", dog); });
    ada.call("actions.use", play.give(game, ada, "raw_meat"), dog);
    t.equal(play.count(game, ada, "raw_meat"), 0);
    ada.call("critters.walk", [32, 0]);
    game.advance(8000);
    t.ok(ada.sees(dog) && !ada.sees(game.find("guard")));
    t.equal(play.map_of(game, dog), "wilds");
    ada.stand_by(dog);
    ada.call("dog.stay", dog);
    t.equal(game.get(dog, "ai.leader"), null);
});

t.test("the dog, the pony and the cart come home from an empty map", function (game) {
    var ada = game.join("Ada");
    var wilds = game.find("wilds");
    var strays = [game.find("dog"), game.find("pony"), game.find("handcart")];
    function whereabouts() {
        return strays.map(function (stray) { return play.map_of(game, stray); });
    }
    strays.concat(ada.id).forEach(function (id) {
        game.call("maps.place_near", id, wilds, [26, 46]);
    });
    ada.quit();
    game.advance(60 * 1000);
    game.restart();
    t.equal(whereabouts(), ["wilds", "wilds", "wilds"]);
    game.advance(61 * 1000);
    t.equal(whereabouts(), ["village", "village", "village"]);
});

t.test("all that players meet has an English name", function (game) {
    ["map", "critter", "item", "actions.action", "crafting.recipe", "research.node", "combat.buff",
        "combat.zone", "worldsim.faction"].forEach(function (type) {
        game.call("content.prototypes", type).forEach(function (proto) {
            t.ok(game.call("content.text", proto + ".name"));
        });
    });
});
