village:
  type: map
  maps.grid: village.map
  maps.spawns:
    - {proto: elder, at: [10, 6]}
    - {proto: villager, count: 3}

player:
  type: critter
  critters.name: Traveller

villager:
  type: critter
  critters.name: Villager
  critters.speed: 2
  ai.behaviour: wander

elder:
  inherits: villager
  critters.name: Elder
  ai.behaviour: none

coin:
  type: item
  items.stackable: true
