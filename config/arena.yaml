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
  updater:
    folder: arena/client_files
    # The demo's art, without its scripts.
    include:
      art: demo/client_files/art
      sounds: demo/client_files/sounds
      sprites: demo/client_files/sprites
  scripting:
    folder: arena/scripts
