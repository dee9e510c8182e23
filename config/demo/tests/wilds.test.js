var t = require("strake/test");
var play = require("./play");

t.test("wolves kill the idle but shy from a torch, and death costs nothing", function (game) {
    var ada = game.join("Ada");
    ada.call("trade.buy", play.visit(game, ada, "trader"), "torch");
    var torch = play.carried(game, ada, "torch");
    ada.call("items.equip", torch, "hand");
    play.visit(game, ada, "wolf");
    game.advance(8000);
    t.equal(game.call("combat.status", ada.id).health, 100);

    ada.call("items.equip", torch);
    play.visit(game, ada, "wolf");
    for (var second = 0; second < 90 && ada.get("critters.condition") !== "dead"; second += 1) {
        game.advance(1000);
    }
    t.equal(ada.get("critters.condition"), "dead");
    game.advance(3000);
    t.ok(ada.sees(game.find("warden")));
    t.equal([play.count(game, ada, "coin"), play.count(game, ada, "torch")], [12, 1]);
});

t.test("a newcomer with a spear outlasts the wolves by the gate", function (game) {
    var ada = game.join("Ada");
    ada.call("items.equip", play.give(game, ada, "spear"), "hand");
    game.call("critters.transfer", ada.id, game.find("wilds"), [26, 46]);
    ada.call("critters.walk", [26, 38]);
    for (var second = 0; second < 30; second += 1) {
        game.advance(1000);
        var here = game.call("critters.pose", ada.id).cell;
        var near = game.call("maps.near", game.find("wilds"), here, 1);
        var wolf = near.filter(function (id) {
            return game.call("entities.get", id).proto === "wolf" &&
                game.get(id, "critters.condition") === "alive";
        })[0];
        if (wolf) ada.call("combat.attack", wolf);
        t.equal(ada.get("critters.condition"), "alive");
    }
    t.ok(Number(game.call("worldsim.fact", "wolves_slain")) >= 2);
});

t.test("arrows fell a wolf from afar, and it comes back", function (game) {
    game.call("modules.unload", "ai");
    var ada = game.join("Ada");
    var wolf = game.find("wolf");
    var wilds = game.find("wilds");
    ada.call("items.equip", play.give(game, ada, "bow"), "hand");
    play.give(game, ada, "arrow", 10);
    game.call("critters.transfer", ada.id, wilds, [26, 46]);
    game.call("critters.transfer", wolf, wilds, [26, 41]);
    while (game.get(wolf, "critters.condition") === "alive") {
        t.equal(ada.call("combat.attack", wolf), "launched");
        game.advance(1000);
    }
    game.advance(20000);
    t.equal(game.get(wolf, "critters.condition"), "alive");
    var loot = ada.call("items.look", play.visit(game, ada, "remains"));
    loot.forEach(function (one) { ada.call("items.pick_up", one.item); });
    t.equal(play.count(game, ada, "pelt"), 1);
});

t.test("in the cave a boulder gives way, an outlaw shoots and the leader bites", function (game) {
    var ada = game.join("Ada");
    var cave = game.find("cave");
    var boulder = game.find("loose_boulder");
    game.call("critters.transfer", ada.id, cave, [14, 24]);
    game.advance(ada.call("actions.push", boulder) - Date.now());
    t.equal(game.get(boulder, "maps.cell"), [16, 24]);
    ada.stand_by(boulder);
    ada.call("actions.pull", boulder);

    game.call("critters.transfer", ada.id, cave, [28, 5]);
    game.advance(8000);
    t.equal(game.call("ai.explain", game.find("outlaw")).target, ada.id);
    t.ok(game.call("combat.status", ada.id).health < 100);
    game.call("combat.restore", ada.id);
    play.visit(game, ada, "pack_leader");
    game.advance(4000);
    t.ok("bleeding" in game.call("combat.status", ada.id).buffs);
});

t.test("night brings wolves to the ring of stones, and dawn takes them away", function (game) {
    game.call("worldsim.set_time", "night");
    game.advance(10000);
    var wolf = game.find("night_wolf");
    t.equal(game.call("worldsim.fact", "howling"), true);
    game.call("worldsim.set_time", "dawn");
    game.advance(10000);
    t.equal(game.call("scripting.eval", "strake.entity(" + wolf + ")"), null);
    t.equal(game.call("worldsim.fact", "howling"), null);
});

t.test("raiders who are left alone go away, and prices rise", function (game) {
    game.call("worldsim.start_story", "toll_bridge");
    game.advance(300000);
    game.restart();
    var raider = game.find("raider");
    game.advance(361000);
    t.equal(game.call("scripting.eval", "strake.entity(" + raider + ")"), null);
    var ada = game.join("Ada");
    t.equal(ada.call("trade.prices", play.visit(game, ada, "trader")).asks.bread, 8);
});

t.test("ten dead wolves bring raiders, whose defeat lowers prices", function (game) {
    var wolf = game.find("wolf");
    for (var slain = 0; slain < 10; slain += 1) {
        game.call("combat.hurt", wolf, 1000);
        game.call("combat.respawn", wolf);
    }
    game.advance(71000);
    var arc = game.call("worldsim.stories").filter(function (one) {
        return one.name === "toll_bridge";
    })[0];
    t.equal([arc.phase, arc.cast.length], ["blockade", 3]);
    arc.cast.forEach(function (raider) { game.call("combat.hurt", raider, 1000); });
    game.advance(11000);

    var ada = game.join("Ada");
    var prices = ada.call("trade.prices", play.visit(game, ada, "trader"));
    t.equal([prices.attitude, prices.asks.blank_book], [30, 14]);
    t.equal(game.call("worldsim.fact", "wolves_slain"), null);
});
