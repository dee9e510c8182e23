# The game that the fuzz targets play.
content.properties:
  game.note: {of: item, type: text, audience: public}
  game.wares: {of: critter, type: "list<prototype>", audience: public}

yard:
  type: map
  maps.grid: yard.map
  maps.spawns:
    - {proto: coin, count: 2, amount: 5}
    - {proto: bag}
    - {proto: player}

player: {type: critter, items.slots: {hand: public}}
coin: {type: item, items.stackable: true}
spear: {type: item, items.fits: [hand]}
bag: {type: item, items.container: true}
