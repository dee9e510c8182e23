# What stands where is in the map files, in their layer Spawns.

# One round that never finishes; config/arena.yaml has rounds that do.
settlement:
  type: rounds.mode
  rounds.persistent: true

valley:
  type: location
  maps.maps: [village, wilds, cave]

village:
  type: map
  maps.grid: ../maps/village.tmx
  combat.safe: true
  maps.spawns:
    - {proto: villager, count: 8}
    - {proto: coin, count: 30, amount: 5}

wilds:
  type: map
  maps.grid: ../maps/wilds.tmx

cave:
  type: map
  maps.grid: ../maps/cave.tmx
  maps.spawns:
    - {proto: coin, count: 6, amount: 20}
