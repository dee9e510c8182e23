yard: {type: map, maps.grid: yard.map}
trader: {type: critter, critters.speed: 0.1, items.slots: {hand: public}}
coin: {type: item, items.stackable: true}
bag: {type: item, items.container: true}
sword: {type: item, items.fits: [hand]}
