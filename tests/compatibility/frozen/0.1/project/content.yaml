quay: {type: map, maps.grid: ../game/maps/cellar.map}
passenger: {type: critter, critters.speed: 4}
coin: {type: item, items.stackable: true}
anchor: {type: item}
