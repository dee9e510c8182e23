player:
  type: critter
  critters.name: Traveller
  critters.speed: 4

villager:
  type: critter
  critters.name: Villager
  critters.speed: 2.5
  ai.behaviour: wander
  maps.ignores_warps: true

innkeeper:
  inherits: villager
  critters.name: Innkeeper
  ai.behaviour: none
