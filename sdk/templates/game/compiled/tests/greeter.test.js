"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
var test_1 = require("strake/test");
(0, test_1.test)("a new player is welcomed with coins", function (game) {
    var ada = game.join("Ada");
    (0, test_1.equal)(ada.call("greeter.hello"), "Welcome, Ada!");
    (0, test_1.equal)(ada.get("greeter.visits"), 1);
    (0, test_1.equal)(game.call("items.count", ada.id, "coin"), 10);
});
(0, test_1.test)("coming back gives no more, even after a reload and a restart", function (game) {
    game.join("Ada").quit();
    game.reload();
    game.restart();
    var ada = game.join("Ada");
    (0, test_1.equal)(ada.call("greeter.hello"), "Welcome back, Ada!");
    (0, test_1.equal)(game.call("items.count", ada.id, "coin"), 10);
});
//# sourceMappingURL=greeter.test.js.map