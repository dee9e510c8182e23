# What lives in the wilds and the cave.

beast:
  maps.ignores_warps: true
  maps.sight: 6
  ai.wander_radius: 4
  ai.restlessness: 30
  actions.draggable: true
  combat.regeneration: 0.5
  combat.corpse_time: 60000
  combat.respawn_time: 20000
  combat.remains: remains

remains:
  type: item
  items.container: true
  items.fixed: true

# The first fight: they notice late and growl long, so that a newcomer meets few at a time.
wolf:
  type: critter
  inherits: beast
  critters.name: Wolf
  critters.speed: 4.5
  critters.faction: wolves
  maps.sight: 4
  ai.behaviour: hunt
  ai.alert_time: 1500
  ai.enemies: [valley_folk]
  ai.prey: [game]
  ai.leash: 12
  ai.call_radius: 2
  ai.chase_time: 8000
  combat.max_health: 24
  combat.damage: 3
  combat.spread: 1
  combat.cooldown: 1500
  combat.accuracy: 85
  combat.loot:
    - {proto: pelt}
    - {proto: raw_meat, chance: 60}
    - {proto: sinew, chance: 50}

night_wolf:
  inherits: wolf
  critters.name: Night wolf
  maps.sight: 9
  combat.max_health: 45
  combat.damage: 7
  combat.respawn_time: 0

pack_leader:
  inherits: wolf
  critters.name: Old Greymuzzle
  maps.sight: 6
  ai.behaviour: hostile
  ai.friends: [outlaws]
  ai.call_radius: 10
  ai.wander_radius: 2
  combat.max_health: 140
  combat.damage: 10
  combat.cooldown: 1200
  combat.armour: 2
  combat.inflicts: [bleeding]
  combat.respawn_time: 180000
  combat.loot:
    - {proto: pelt, count: 3}
    - {proto: great_fang}

deer:
  type: critter
  inherits: beast
  critters.name: Deer
  critters.speed: 5
  critters.faction: game
  maps.sight: 5
  ai.behaviour: flee
  ai.enemies: [valley_folk, wolves]
  combat.max_health: 20
  combat.respawn_time: 45000
  combat.loot:
    - {proto: raw_meat, count: 2, up_to: 3}
    - {proto: sinew, count: 2}
    - {proto: pelt}

hare:
  inherits: deer
  critters.name: Hare
  critters.speed: 6
  combat.max_health: 6
  combat.evasion: 25
  combat.loot:
    - {proto: raw_meat}

# An archer: it takes cover between shots.
outlaw:
  type: critter
  inherits: [beast, person]
  critters.name: Outlaw
  critters.faction: outlaws
  maps.sight: 9
  ai.behaviour: hostile
  ai.friends: [wolves, game, merchants]
  ai.wander_radius: 2
  ai.flees_below: 20
  combat.max_health: 50
  combat.knock_out_at: 5
  combat.damage: 7
  combat.range: 7
  combat.cooldown: 2000
  combat.accuracy: 75
  combat.projectile_speed: 14
  combat.respawn_time: 120000
  combat.loot:
    - {proto: arrow, count: 3, up_to: 8}
    - {proto: bread, chance: 50}

raider:
  inherits: outlaw
  critters.name: Raider
  combat.respawn_time: 0

bleeding:
  type: combat.buff
  combat.duration: 6000
  combat.periodic_damage: 1
  combat.max_stacks: 3
