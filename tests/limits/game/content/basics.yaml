field: {type: map, maps.grid: ../field.map}
man: {type: critter, critters.faction: folk, combat.max_health: 10}
pebble: {type: item}
coin: {type: item, items.stackable: true}
bag: {type: item, items.container: true}
duel: {type: rounds.mode, rounds.arenas: [field]}
