// Welcomes each player, and gives a new one some coins.
const starting_coins = 10;

// State lives in properties, which are stored, undone with a failed job, and outlive a reload.
strake.property("greeter.visits", { of: "critter", type: "int", audience: "owner" });

strake.on("players.entered", (character) => {
    character.visits += 1;
    if (character.visits === 1) items.create("coin", character, starting_coins);
});

strake.operation(
    "greeter.hello",
    { help: "Be greeted", params: { player: "actor" }, result: "text", callers: "players" },
    (player) => `${player.visits > 1 ? "Welcome back" : "Welcome"}, ${player.name}!`,
);
