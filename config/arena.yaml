# Two teams, in rounds; see docs/gameplay.md. Paths are relative to this file.
data: ../data/arena

modules:
  content:
    paths: [arena/content]
  maps:
    generate: [hall]
    fallback: hall
  critters:
  items:
  combat:
  rounds:
    mode: skirmish
  persistence:
  networking:
  accounts:
    guests: true
  players:
    prototype: fighter
    start_map: hall
  replication:
  world:
  chat:
  scripting:
    folder: arena/scripts
