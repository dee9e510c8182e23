# Frozen: never edit. Nothing in this game moves or ends by itself within a day.
modules:
  content: {paths: [content]}
  maps: {generate: [estate], fallback: yard}
  critters:
  items:
  actions:
  combat:
  crafting:
  research:
  ai:
  rounds: {mode: settlement}
  worldsim:
  persistence: {migrations: migrations.yaml}
  networking: {plain_port: 7451, idle_seconds: 600, login_seconds: 600, ping_ms: 100}
  accounts: {guests: true, hash_kib: 8, hash_passes: 1}
  players: {prototype: settler, start_map: yard, start_items: {coin: 20}, restart_seconds: 86400}
  replication:
  world:
  chat:
  metrics:
  updater: {folder: client_files}
  scripting: {folder: scripts, time_limit_ms: 60000}
