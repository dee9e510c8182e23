# People, and the animals that live with them. Those without health cannot be hurt.

person:
  items.slots: {hand: public, body: public, head: public}
  combat.zones: [head, torso, legs]

player:
  type: critter
  inherits: person
  critters.name: Traveller
  critters.speed: 4
  critters.faction: valley_folk
  research.role: director
  actions.draggable: true
  combat.max_health: 100
  combat.regeneration: 1
  combat.max_stamina: 100
  combat.recovery: 10
  combat.max_food: 100
  combat.hunger: 0.04
  combat.starvation: 1
  combat.period: 10000
  # Fists.
  combat.damage: 3
  combat.stamina_cost: 4
  # Death costs a walk, and nothing else.
  combat.keeps_items: true
  combat.respawn_time: 3000
  combat.respawn_point: {map: village, at: [32, 14]}

villager:
  type: critter
  critters.name: Villager
  critters.speed: 2.5
  critters.faction: valley_folk
  ai.behaviour: wander
  maps.ignores_warps: true

# Keeps its place, and nobody stands there to hide it.
posted:
  ai.behaviour: none
  maps.blocks_walking: true

innkeeper:
  inherits: [villager, posted]
  critters.name: Innkeeper

warden:
  inherits: [villager, posted]
  critters.name: Warden Maren

trader:
  inherits: [villager, posted]
  critters.name: Trader Odo
  critters.faction: merchants
  worldsim.on_theft: robbed
  game.wares: [wood, flint, berries, bread, arrow, torch, blank_book]

pedlar:
  inherits: trader
  critters.name: Pedlar Wren
  maps.blocks_walking: false
  game.wares: [resin, sinew, salve, iron_ore]

guard:
  inherits: [villager, person]
  critters.name: Guard
  critters.speed: 4
  ai.behaviour: defend
  ai.enemies: [wolves, outlaws]
  ai.wander_radius: 1
  ai.restlessness: 10
  ai.leash: 8
  maps.sight: 7
  combat.max_health: 120
  combat.regeneration: 2
  combat.damage: 9
  combat.armour: 2
  combat.corpse_time: 20000
  combat.respawn_time: 30000

# Follows whoever feeds it; see scripts/dog.js.
dog:
  type: critter
  critters.name: Burr
  critters.speed: 5
  critters.faction: valley_folk
  ai.behaviour: defend
  ai.leash: 10
  ai.wander_radius: 3
  ai.restlessness: 25
  maps.ignores_warps: true
  actions.on_use: dog.feed
  combat.max_health: 40
  combat.regeneration: 1
  combat.damage: 4
  combat.corpse_time: 10000
  combat.respawn_time: 15000

pony:
  type: critter
  critters.name: Pony
  critters.speed: 8
  critters.faction: valley_folk
  actions.seats: 2

head:
  type: combat.zone
  combat.share: 1
  combat.aim_penalty: 30
  combat.damage_bonus: 50
  combat.covered_by: [head]
torso:
  type: combat.zone
  combat.share: 6
  combat.covered_by: [body]
legs:
  type: combat.zone
  combat.share: 3
  combat.aim_penalty: 10
  combat.damage_bonus: -25
