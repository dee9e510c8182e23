// Brings newcomers to the square, counts each player's visits, and greets accordingly.

strake.property("greeter.visits", {of: "critter", type: "int", audience: "owner"});

strake.on("players.entered", function (character) {
    var map = character.holder;
    if (character.visits === 0 && map && map.proto === "village") {
        critters.transfer(character, map, maps.entrance(map, "square"));
    }
    character.visits += 1;
});

strake.operation("greeter.hello", {
    help: "Be greeted",
    params: {player: "actor"},
    result: "text",
    callers: "players"
}, function (player) {
    var name = player["critters.name"];
    if (player.visits > 1) return "Welcome back, " + name + ".";
    return "Welcome, " + name + ". The warden and the innkeeper both have work for you.";
});
