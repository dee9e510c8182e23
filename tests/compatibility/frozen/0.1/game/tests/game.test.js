// Frozen: never edit.
var t = require("strake/test");

t.test("a player pays, through a reload and a restart", function (game) {
    var ann = game.join("Ann");
    t.equal(ann.call("toll.pay"), 12);
    t.refused("not_enough", function () { ann.call("toll.pay"); });
    game.set(ann.id, "game.motto", "never");
    game.reload();
    t.refused("stubborn", function () { ann.call("toll.pay"); });
    game.restart();
    ann.resume();
    t.equal(ann.get("toll.paid"), 1);
    t.equal(game.get(1, "toll.log"), ["crossed for 12"]);
    t.equal(game.faults(), []);
    t.ok(game.log().length > 0, "the log is empty");
});

t.test("the script API answers as it did", function (game) {
    var survey = game.call("toll.survey", game.join().id);
    game.advance(2500);
    t.ok(game.get(survey.ledger, "toll.visits") > 0);
    t.equal(game.get(1, "toll.log"), ["posted"]);
    t.equal(survey, {
        ledger: survey.ledger, found: true, held: [true, "first", 1], code: "not_enough",
        exists: false, kind: ["critter", "settler", true], sets: [true, 1, ["b"], 0],
        timers: [true, false], inherited: 8, maps: ["cellar", "yard"], cell: true, chance: 3,
        clock: true, has: [true, false], library: [true, "07", [["a", 1]], 1]
    });
});

t.test("a client is shown, told and asked", function (game) {
    var guest = game.join();
    guest.call("toll.stir", "event");
    t.equal(guest.shown()[0].data, {pitch: 1.5});
    guest.call("toll.stir", "ask");
    guest.answer(guest.told()[0].question, true);
    t.equal(guest.told()[0].args, [true, "", 7]);
    guest.call("toll.stir", "ask");
    guest.decline(guest.told()[0].question);
    t.equal(guest.told()[0].args, [null, "declined", 7]);
    guest.drop();
    guest.resume();
    guest.quit();
});

t.test("content's rules are played", function (game) {
    var ann = game.join("Ann");
    var oak = game.find("oak");
    ann.call("items.equip", game.call("items.create", "axe", ann.id), "hand");
    ann.stand_by(oak);
    t.ok(ann.sees(oak));
    t.equal(ann.get("game.weight", oak), 900);
    ann.call("actions.gather", oak);
    game.advance(10);
    game.call("critters.transfer", ann.id, game.find("yard"), [1, 1]);
    t.refused("not_researched", function () { ann.call("crafting.craft", "make_axe"); });
    game.call("research.grant", "folk", "fire");
    ann.call("crafting.craft", "make_axe");
    game.advance(10);
    t.equal([game.call("items.count", ann.id, "wood"), game.call("items.count", ann.id, "axe")], [1, 2]);
    ann.call("critters.walk", [7, 0]);
    game.advance(5000);
    t.equal(game.call("entities.get", ann.id).holder, game.find("cellar"));
});
