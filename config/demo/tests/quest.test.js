var t = require("strake/test");
var play = require("./play");

t.test("a spear and a dead wolf earn the notes that lead to a bow", function (game) {
    var ada = game.join("Ada");
    var warden = play.visit(game, ada, "warden");
    t.refused("no_quest", function () { ada.call("quest.talk", ada.id); });
    ada.call("quest.talk", warden);
    ada.call("quest.talk", warden);
    t.equal(ada.get("quest.stage"), "arm");

    play.gather(game, ada, "deadfall");
    play.gather(game, ada, "flint_bed");
    play.craft(game, ada, "make_spear");
    t.equal(ada.get("quest.stage"), "hunt");
    ada.call("items.equip", play.carried(game, ada, "spear"), "hand");
    play.kill(game, ada, game.find("wolf"));
    t.equal(ada.get("quest.stage"), "report");
    t.refused("too_far", function () { ada.call("quest.talk", warden); });

    ada.stand_by(warden);
    ada.call("quest.talk", warden);
    ada.call("quest.talk", warden);
    t.equal([ada.get("quest.stage"), play.count(game, ada, "bowyers_notes")], ["done", 1]);
    t.refused("not_researched", function () { ada.call("crafting.craft", "make_bow"); });
    ada.call("research.read", play.carried(game, ada, "bowyers_notes"));
    ada.call("research.study", play.visit(game, ada, "study_desk"), "bowyery");
    game.advance(10000);

    play.gather(game, ada, "deadfall");
    play.gather(game, ada, "deadfall");
    play.visit(game, ada, "workbench");
    play.craft(game, ada, "make_bow");
    t.equal([play.count(game, ada, "bow"), play.count(game, ada, "coin")], [1, 20]);
});

t.test("a weapon made earlier counts, but neither a torch nor a deer does", function (game) {
    var ada = game.join("Ada");
    var bob = game.join("Bob");
    play.give(game, ada, "wood", 2);
    play.give(game, ada, "flint");
    play.craft(game, ada, "make_spear");
    ada.call("quest.talk", play.visit(game, ada, "warden"));
    game.call("combat.hurt", game.find("deer"), 1000, ada.id);
    t.equal(ada.get("quest.stage"), "hunt");

    bob.call("quest.talk", play.visit(game, bob, "warden"));
    play.give(game, bob, "wood");
    play.give(game, bob, "resin");
    play.craft(game, bob, "make_torch");
    game.call("combat.hurt", game.find("wolf"), 1000, bob.id);
    t.equal([play.count(game, bob, "torch"), bob.get("quest.stage")], [1, "arm"]);
});

t.test("two who hunt one wolf both finish, and the later is given arrows", function (game) {
    var wolf = game.find("wolf");
    var hunters = ["Ada", "Bob", "Cyd"].map(function (name) {
        var player = game.join(name);
        game.set(player.id, "quest.stage", "hunt");
        return player;
    });
    game.call("combat.hurt", wolf, 5, hunters[0].id);
    game.call("combat.hurt", wolf, 5, hunters[1].id);
    game.reload();
    game.call("combat.hurt", wolf, 1000, game.find("dog"));
    t.equal(hunters.map(function (one) { return one.get("quest.stage"); }),
        ["report", "report", "hunt"]);

    hunters[0].call("quest.talk", play.visit(game, hunters[0], "warden"));
    game.call("research.grant", "valley_folk", "bowyery");
    var bob = hunters[1];
    bob.call("quest.talk", play.visit(game, bob, "warden"));
    t.equal([play.count(game, bob, "bowyers_notes"), play.count(game, bob, "arrow")], [0, 12]);
    play.give(game, bob, "wood", 3);
    play.visit(game, bob, "workbench");
    play.craft(game, bob, "make_bow");
    t.equal(play.count(game, bob, "bow"), 1);
});

t.test("without the gameplay modules the warden and the trader still serve", function (game) {
    var modules = ["actions", "combat", "crafting", "research", "ai", "worldsim"];
    modules.forEach(function (name) { game.call("modules.unload", name); });
    var ada = game.join("Ada");
    ada.call("quest.talk", play.visit(game, ada, "warden"));
    t.equal(ada.get("quest.stage"), "done");
    t.equal(ada.call("trade.buy", play.visit(game, ada, "trader"), "bread"), 6);
    var dog = play.visit(game, ada, "dog");
    t.refused("asleep", function () { ada.call("dog.stay", dog); });
});
