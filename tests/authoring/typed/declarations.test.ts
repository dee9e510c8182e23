import { equal, ok, test } from "strake/test";

test("modern syntax runs", (game) => {
    const ada = game.join();
    equal(ada.call("test.use"), "CALM2!");
    game.advance(1000);
    equal(game.get(ada.id, "test.health"), 1);
    equal(game.get(ada.id, "test.titles"), ["Sir", "Dame"]);
    equal(game.get(ada.id, "test.home")!.at, [1, 2]);
});

test("a fault names its line of TypeScript", (game) => {
    try {
        game.call("test.fail");
    } catch {}
    const [fault] = game.faults();
    ok(fault.indexOf("scripts/declarations.ts:38") >= 0, fault);
});
