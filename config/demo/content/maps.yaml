village:
  type: map
  maps.grid: ../maps/village.tmx
  maps.spawns:
    - {proto: villager, count: 8}
    - {proto: coin, count: 30, amount: 5}
