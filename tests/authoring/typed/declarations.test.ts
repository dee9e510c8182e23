import { equal, ok, test } from "strake/test";
import prices from "./prices.json";

test("modern syntax runs", (game) => {
    const ada = game.join();
    equal(ada.call("test.use"), "CALM2!");
    game.advance(1000);
    equal(game.get(ada.id, "test.health"), 1);
    equal(game.get(ada.id, "test.titles"), ["Sir", "Dame"]);
    equal(game.get(ada.id, "test.home")!.at, [1, 2]);
    equal(Object.entries(prices).find(([name]) => name.startsWith("b")), ["bread", 2]);
});

test("a fault names its line of TypeScript", (game) => {
    try {
        game.call("test.fail");
    } catch {}
    const [fault] = game.faults();
    ok(fault.includes("scripts/declarations.ts:38"), fault);
});
