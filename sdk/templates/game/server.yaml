# Paths are relative to this file.
data: data
module_path: [build/lib/strake/modules]

modules:
  content:
    paths: [content]
  scripting:
    folder: compiled/scripts
  maps:
    generate: [village]
    fallback: village
  critters:
  items:
  ai:
  persistence:
  networking:
  accounts:
    guests: true
  players:
    prototype: player
    start_map: village
  replication:
  chat:
  world:
