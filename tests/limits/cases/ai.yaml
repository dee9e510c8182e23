called_allies:
  eval: |
    var map = test.map(), guards = [];
    maps.spectate(map, [0, 0], 1);
    for (var n = 0; n < 20; ++n) guards.push(critters.create("guard", map, [n % 4, n >> 2]));
    ai.provoke(critters.create("guard", map, [4, 4]), critters.create("ox", map, [6, 6]));
    [guards.filter(function (guard) { return ai.explain(guard).cause === "called"; }).length]
  gives: "[16]"
# Each map is halved by a wall, with a gap at the bottom.
a_short_wall:
  files: {a.map: "type octile\nheight 20\nwidth 41\nmap\n(*15 ....................@....................\n*)(*5 .........................................\n*)"}
  ask: maps.create
  with: "source: $FOLDER/a.map"
a_follower_near_the_gap:
  eval: &follow |
    var ox = critters.create("ox", $LAST, [17, 2]), man = critters.create("man", $LAST, [24, 2]);
    maps.spectate($LAST, [0, 0], 1);
    maps.find_path($LAST, [17, 2], [24, 2], {walker: ox});
    ai.follow(ox, man);
    ox
  skip: 2000
chase_within_the_search:
  eval: &walks '[strake.entity($LAST)["critters.plan"] ? "walks" : "stands"]'
  gives: walks
a_long_wall:
  files: {a.map: "type octile\nheight 200\nwidth 41\nmap\n(*195 ....................@....................\n*)(*5 .........................................\n*)"}
  ask: maps.create
  with: "source: $FOLDER/a.map"
a_follower_far_from_the_gap:
  eval: *follow
  skip: 2000
chase_search:
  eval: *walks
  gives: stands
ghouls_among_23_and_24_hidden_enemies:
  eval: |
    [23, 24].map(function (hidden) {
        var map = test.map();
        maps.spectate(map, [0, 0], 1);
        for (var n = 1; n <= hidden; ++n)
            critters.create("man", map, [n % 5, Math.floor(n / 5)])["maps.concealed"] = true;
        critters.create("man", map, [6, 0]);
        return critters.create("ghoul", map, [0, 0]).id;
    })
  skip: 3000
judged:
  eval: $LAST.map(function (ghoul) { return ai.explain(ghoul).stance; })
  gives: '["attack","idle"]'
