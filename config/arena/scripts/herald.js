// Tells everybody how a round ended, and gives a drawn one more time.

strake.on("rounds.deciding", function (why, winner) {
    var overtime = strake.now() - rounds.status().round.ends_at;
    if (why === "time" && winner === "" && overtime < 30000) refuse("overtime", "play on");
});

strake.on("rounds.finished", function (round, result) {
    var outcome = result.winner ? "goes to " + result.winner : "is drawn";
    players.announce("Round " + round + " " + outcome + ".");
});
