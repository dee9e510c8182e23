# The demo game; see docs/demo.md. Paths are relative to this file.
data: ../data/demo

modules:
  content:
    paths: [demo/content]
  maps:
    generate: [valley]
    fallback: village
  critters:
  items:
  actions:
  combat:
  crafting:
  research:
  ai:
  rounds:
    mode: settlement
  worldsim:
  persistence:
  networking:
  accounts:
    guests: true
  players:
    prototype: player
    start_map: village
    start_items: {coin: 20}
  replication:
  world:
  chat:
  metrics:
  updater:
    folder: demo/client_files
    include: {maps: demo/maps, tilesets: demo/tilesets}
  scripting:
    folder: demo/scripts
