yard:
  type: map
  maps.grid: yard.map

player:
  type: critter
  critters.name: Traveller
  critters.speed: 4

coin:
  type: item
  items.stackable: true
