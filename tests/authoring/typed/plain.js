// Plain JavaScript, like the demo's, is checked as strictly.
strake.on("players.entered", function (character) {
    character.visits += 1;
    character.vists += 1; // wrong
    items.create("con", character); // wrong
});
