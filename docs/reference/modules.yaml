# The config that this folder's pages are written from: every bundled module, and no game.
modules:
  accounts:
  ai:
  content: {paths: [content.yaml]}
  critters:
  items:
  maps:
  networking:
  persistence:
  players:
  replication:
  updater: {folder: .}
  scripting:
  chat:
  metrics:
  world:
  actions:
  combat:
  crafting:
  research:
  rounds:
  worldsim:
