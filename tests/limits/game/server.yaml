# Filling up to a limit is slow under the sanitizers, and must not count as a stuck job.
job_warning_ms: 300000
job_deadline_ms: 300000
job_exit_ms: 600000
probation_ms: 600000

modules:
  content: {paths: [content]}
  maps: {generate: [field]}
  critters:
  items:
  actions:
  combat:
  ai:
  crafting:
  research:
  rounds: {mode: duel}
  worldsim:
  persistence:
  networking:
  accounts: {hash_kib: 8, hash_passes: 1, guests: true}
  players: {prototype: man, start_map: field}
  replication:
  world:
  chat:
  updater: {folder: files}
  scripting: {folder: scripts, time_limit_ms: 300000, memory_limit_mb: 1024}
