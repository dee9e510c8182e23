import { equal, test } from "strake/test";

test("a new player is welcomed with coins", (game) => {
    const ada = game.join("Ada");

    equal(ada.call("greeter.hello"), "Welcome, Ada!");
    equal(ada.get("greeter.visits"), 1);
    equal(game.call("items.count", ada.id, "coin"), 10);
});

test("coming back gives no more, even after a reload and a restart", (game) => {
    game.join("Ada").quit();
    game.reload();
    game.restart();
    const ada = game.join("Ada");

    equal(ada.call("greeter.hello"), "Welcome back, Ada!");
    equal(game.call("items.count", ada.id, "coin"), 10);
});
