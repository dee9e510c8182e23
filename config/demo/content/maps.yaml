valley:
  type: location
  maps.maps: [village, cave]

village:
  type: map
  maps.grid: ../maps/village.tmx
  maps.spawns:
    - {proto: villager, count: 8}
    - {proto: coin, count: 30, amount: 5}

cave:
  type: map
  maps.grid: ../maps/cave.tmx
  maps.spawns:
    - {proto: coin, count: 6, amount: 20}
