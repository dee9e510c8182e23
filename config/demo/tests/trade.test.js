var t = require("strake/test");
var play = require("./play");

t.test("the trader buys and sells, and no coin is made or lost", function (game) {
    var ada = game.join("Ada");
    var trader = play.visit(game, ada, "trader");
    var pelts = play.give(game, ada, "pelt", 3);
    t.equal(ada.call("trade.prices", trader).bids, {pelt: 5});
    t.equal(ada.call("trade.sell", trader, pelts, 2), 10);
    t.equal(ada.call("trade.buy", trader, "bread", 3), 18);

    t.refused("too_dear", function () { ada.call("trade.buy", trader, "bread", 3); });
    t.refused("not_sold", function () { ada.call("trade.buy", trader, "sword"); });
    t.refused("bad_count", function () { ada.call("trade.buy", trader, "wood", -1); });
    t.refused("not_enough", function () { ada.call("trade.sell", trader, pelts, 2); });
    t.refused("not_yours", function () { ada.call("trade.sell", trader, game.find("forge")); });
    t.refused("not_wanted", function () {
        ada.call("trade.sell", trader, play.carried(game, ada, "coin"));
    });
    t.refused("no_merchant", function () { ada.call("trade.prices", ada.id); });
    t.refused("too_far", function () { ada.call("trade.prices", 987654321); });

    t.equal([play.count(game, ada, "bread"), play.count(game, ada, "pelt")], [3, 1]);
    t.equal([play.count(game, ada, "coin"), game.call("items.count", trader, "coin")], [12, 508]);
    t.equal(ada.call("trade.prices", trader).attitude, 2);
});

t.test("the trader overcharges a thief, then shuns it, and in time forgets", function (game) {
    var ada = game.join("Ada");
    var bob = game.join("Bob");
    var trader = play.visit(game, bob, "trader");
    var chest = play.visit(game, ada, "traders_chest");
    var loaves = ada.call("items.look", chest)[0].item;
    ada.call("items.pick_up", loaves, 1);
    t.ok(bob.shown().some(function (shown) { return shown.event === "trade.shout"; }));
    t.equal(ada.call("trade.prices", trader).asks.bread, 9);
    t.equal(bob.call("trade.prices", trader).asks.bread, 6);

    ada.call("items.pick_up", loaves, 1);
    t.refused("shunned", function () { ada.call("trade.buy", trader, "bread"); });
    ada.quit();
    bob.quit();
    game.advance(20 * 60 * 1000);
    t.equal(game.join("Ada").call("trade.prices", trader).asks.bread, 6);
    t.equal(game.call("items.count", chest, "bread"), 6);
});

t.test("the pedlar comes to market with wares of her own", function (game) {
    game.advance(3 * 60 * 1000);
    var ada = game.join("Ada");
    game.advance(3000);
    var pedlar = play.visit(game, ada, "pedlar");
    t.ok(ada.sees(game.find("warden")));
    var pelt = play.give(game, ada, "pelt");
    t.refused("no_coins", function () { ada.call("trade.sell", pedlar, pelt); });
    t.equal(ada.call("trade.buy", pedlar, "resin", 2), 8);
    t.equal(ada.call("trade.sell", pedlar, pelt), 5);
});
