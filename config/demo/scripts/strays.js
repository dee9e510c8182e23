// What belongs to the village and is left outside it comes back, so that the next player finds it.

var strays = ["dog", "pony", "handcart"];
var stays_out_ms = 2 * 60 * 1000;

strake.on("maps.fell_asleep", function (map) {
    if (map.proto !== "village") map.schedule("strays.come_home", stays_out_ms);
});

strake.on("maps.woke", function (map) {
    map.cancel("strays.come_home");
});

strake.timer("strays.come_home", {help: "Bring a map's strays back to the square"}, function (map) {
    var village = maps.find("village");
    map.children().forEach(function (one) {
        if (one.proto && strays.includes(one.proto)) {
            maps.place_near(one, village, maps.entrance(village, "square"));
        }
    });
});
