var t = require("strake/test");

t.test("a player is greeted as new only once", function (game) {
    var ada = game.join("Ada");
    t.ok(/^Welcome, /.test(ada.call("greeter.hello")));
    ada.quit();
    t.ok(/^Welcome back, /.test(game.join("Ada").call("greeter.hello")));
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
    game.advance(5 * 60 * 1000);
    t.equal(game.call("items.count", village, "lantern"), 1);
});
