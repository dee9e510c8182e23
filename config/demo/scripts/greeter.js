// Counts each player's visits, and greets accordingly.

strake.property("greeter.visits", {of: "critter", type: "int", audience: "owner"});

strake.on("players.entered", function (character) {
    character.visits += 1;
});

strake.operation("greeter.hello", {
    help: "Be greeted",
    params: {player: "actor"},
    result: "text",
    callers: "players"
}, function (player) {
    if (player.visits > 1) return "Welcome back, " + player.name + ".";
    return "Welcome, " + player.name + ". The innkeeper has an errand for you.";
});
