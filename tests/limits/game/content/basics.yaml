field: {type: map, maps.grid: ../field.map}
man: {type: critter, critters.faction: folk, combat.max_health: 10}
pebble: {type: item}
coin: {type: item, items.stackable: true}
bag: {type: item, items.container: true}
duel: {type: rounds.mode, rounds.arenas: [field]}
hoarder: {inherits: man, combat.respawn_time: 1000}
guard: {inherits: man, ai.behaviour: defend}
ox: {type: critter, maps.body: 1, combat.max_health: 10}
content.types: {folder: }
ghoul: {type: critter, ai.behaviour: hostile, ai.enemies: [folk]}
