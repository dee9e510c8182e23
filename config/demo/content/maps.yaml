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
    # On the roads, where no wall or tree hides them.
    - {proto: coin, count: 4, amount: 5, at: [31, 3], to: [33, 11]}
    - {proto: coin, count: 7, amount: 5, at: [8, 20], to: [26, 21]}
    - {proto: coin, count: 6, amount: 5, at: [39, 21], to: [57, 22]}
    - {proto: coin, count: 4, amount: 5, at: [30, 23], to: [32, 31]}
    - {proto: coin, count: 6, amount: 5, at: [7, 33], to: [33, 33]}
    - {proto: coin, count: 3, amount: 5, at: [35, 30], to: [46, 31]}

wilds:
  type: map
  maps.grid: ../maps/wilds.tmx

cave:
  type: map
  maps.grid: ../maps/cave.tmx
  maps.spawns:
    - {proto: coin, count: 6, amount: 20}
