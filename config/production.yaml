# A starting point for a public server: the demo's game with the settings of a service.
# docs/operations.md says how to deploy it. Paths are relative to this file.
data: /var/lib/strake

# The log goes to standard output, which systemd keeps. For a rotated file, set log_file.
log_format: json

# For remote consoles; see docs/console.md.
# admin_listen: 0.0.0.0:7401
# admin_keys: admin_keys.yaml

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
    # Hourly, for two days. Put them on another disk, and copy them off the machine.
    backup_seconds: 3600
    backups_kept: 48
    backup_folder: /var/backups/strake
  networking:
    # Open this port for TCP and UDP.
    address: 0.0.0.0
    port: 7450
  accounts:
    guests: false
  players:
    prototype: player
    start_map: village
    start_items: {coin: 20}
  replication:
  updater:
    folder: demo/client_files
    include: {maps: demo/maps, tilesets: demo/tilesets}
  world:
  chat:
  metrics:
  scripting:
    folder: demo/scripts
