var t = require("strake/test");
var play = require("./play");

t.test("tools, ore, a book and two prototypes lead to the age of iron", function (game) {
    // The cave's dwellers have a test of their own.
    game.call("modules.unload", "ai");
    var ada = game.join("Ada");
    /** @param {play.Item} source @param {play.Item} wanted @param {number} count */
    function stock_up(source, wanted, count) {
        while (play.count(game, ada, wanted) < count) {
            game.call("actions.replenish", game.find(source));
            play.gather(game, ada, source);
        }
    }
    stock_up("deadfall", "wood", 4);
    stock_up("flint_bed", "flint", 5);
    play.visit(game, ada, "workbench");
    play.craft(game, ada, "make_axe");
    play.craft(game, ada, "make_pick");
    t.refused("needs_tool", function () { play.gather(game, ada, "timber_tree"); });
    ada.call("items.equip", play.carried(game, ada, "axe"), "hand");
    stock_up("timber_tree", "wood", 14);
    ada.call("items.equip", play.carried(game, ada, "pick"), "hand");
    stock_up("boulder", "stone", 6);
    stock_up("ore_vein", "iron_ore", 6);

    ada.call("research.read", ada.call("items.pick_up", play.visit(game, ada, "smiths_book")));
    play.visit(game, ada, "workbench");
    play.craft(game, ada, "make_hammer");
    play.visit(game, ada, "forge");
    game.advance(ada.call("crafting.craft", "make_ingot", 3) - Date.now());
    play.give(game, ada, "pelt", 2);
    t.refused("too_early", function () { ada.call("crafting.craft", "make_sword"); });

    var desk = play.visit(game, ada, "study_desk");
    ada.call("research.upgrade", desk);
    ada.call("research.submit", desk, "tanning");
    ada.call("research.study", desk, "tanning");
    ada.call("research.enqueue", desk, "ironworking");
    game.advance(80 * 1000);
    t.equal(game.call("research.era", "valley_folk"), 0);
    ada.call("research.submit", desk, "ironworking");
    play.visit(game, ada, "forge");
    play.craft(game, ada, "make_sword");
    t.equal(play.count(game, ada, "sword"), 1);
});

t.test("the herbalist's notes reveal a salve, and a roast feeds well", function (game) {
    var ada = game.join("Ada");
    play.give(game, ada, "resin");
    [1, 2, 3].forEach(function () { play.gather(game, ada, "berry_bush"); });
    t.refused("unknown_recipe", function () { ada.call("crafting.craft", "make_salve"); });
    ada.call("research.read", ada.call("items.pick_up", play.visit(game, ada, "old_notes")));
    ada.call("research.study", play.visit(game, ada, "study_desk"), "herb_lore");
    game.advance(5000);
    play.craft(game, ada, "make_salve");
    game.call("combat.hurt", ada.id, 50);
    ada.call("actions.use", play.carried(game, ada, "salve"));
    t.equal(game.call("combat.status", ada.id).health, 90);

    play.give(game, ada, "raw_meat");
    play.give(game, ada, "wood");
    play.visit(game, ada, "cooking_pot");
    play.craft(game, ada, "make_roast");
    ada.call("actions.use", play.carried(game, ada, "roast"));
    t.equal(Object.keys(game.call("combat.status", ada.id).buffs), ["well_fed"]);
});
