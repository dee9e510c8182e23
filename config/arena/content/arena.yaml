red_and_blue:
  rounds.arenas: [pit, crossing]
  rounds.teams: [red, blue]
  rounds.kit: {spear: 1, salve: 2}
  rounds.lobby_time: 10000
  rounds.vote_time: 5000
  rounds.finish_time: 5000
  rounds.time_limit: 120000

# Five kills win, and so do 20 seconds alone in the middle.
skirmish:
  type: rounds.mode
  inherits: red_and_blue
  rounds.asks_ready: false
  rounds.late_join: true
  rounds.kill_score: 1
  rounds.score_limit: 5
  rounds.hold_time: 20000

# One life each.
sudden_death:
  type: rounds.mode
  inherits: red_and_blue
  rounds.last_standing: true

hall:
  type: map
  maps.grid: ../maps/hall.map
  combat.safe: true

pit:
  type: map
  maps.grid: ../maps/pit.map
  combat.pvp: true
  rounds.spawns: {red: [[1, 4], [1, 6]], blue: [[15, 4], [15, 6]]}
  rounds.goal: [8, 5]

crossing:
  inherits: pit
  maps.grid: ../maps/crossing.map

fighter:
  type: critter
  maps.sight: 20
  items.slots: {hand: public}
  combat.max_health: 60
  combat.damage: 4
  combat.keeps_items: true
  combat.respawn_time: 3000

spear: {type: item, items.fits: [hand], combat.damage: 15, combat.cooldown: 800}
salve: {type: item, items.stackable: true, combat.heals: 30}
