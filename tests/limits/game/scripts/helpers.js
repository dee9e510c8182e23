strake.event("test.rang");
strake.on("test.rang", function () {});
strake.timer("test.idle", function () {});
strake.operation("test.answered", {params: {viewpoint: "entity", answer: "any"}}, function () {});
strake.type("test.box");

strake.operation("test.map", {}, function () { return maps.create("field").id; });
strake.operation("test.man", {result: "entity"}, function () {
    return critters.create("man", test.map(), [1, 1]);
});

strake.on("critters.init", function (critter) {
    if (critter.proto === "hoarder") items.add(critter, "pebble", 65);
});

strake.on("combat.looting", function () {
    var drops = [];
    while (drops.length <= 128) drops.push({proto: "coin", count: 1});
    return drops;
});
