# Frozen: never edit. It is checked and never run.
data: data
module_path: [.]
workers: 2
log_level: warning
log_format: json
log_file_mb: 64
log_files: 5
watch: false
keep_mapped: false
swap_deadline_ms: 2000
probation_ms: 30000
probation_faults: 5
job_wait_ms: 25
job_warning_ms: 60000
job_deadline_ms: 120000
job_exit_ms: 240000
checkpoint_ms: 10000
flush_deadline_ms: 30000
journal_limit_mb: 64

modules:
  accounts: {attempts: 5, sign_ups_per_hour: 30, counters: 1024, hash_passes: 2, hash_kib: 65536,
             guests: true}
  actions:
  ai: {fight_period_ms: 250, fight_turns: 64, budget_ms: 250}
  chat: {max_bytes: 400, burst: 5, interval_ms: 1000, global_interval_ms: 5000, say_radius: 8}
  combat: {tick_ms: 33, max_lag_ms: 1000, max_projectiles: 256}
  content: {paths: [content], language: en}
  crafting: {max_count: 100}
  critters: {max_catch_up_ms: 200, catch_up_slack_ms: 50}
  items: {max_depth: 8, max_stacks: 1000}
  maps:
    generate: [estate]
    fallback: yard
    fallback_at: [1, 1]
    search_limit: 10000
    walls:
      - {layer: Collision, closes: [walking, shots, sight]}
      - {property: solid, value: 1}
      - {shapes: true}
    spawns: {class: spawn, fields: {count: how_many}}
    warps: {class: warp}
    entrances: {class: entrance}
    static_items: {class: static}
    triggers: {class: trigger, closes: [sight]}
    ignored: {mentions: "teleport ", as: teleports}
  metrics: {address: 127.0.0.1, port: 9450, http: true, request_ms: 5000, health_file: health,
            health_seconds: 5}
  networking:
    address: 127.0.0.1
    port: 7450
    transports: [tcp, websocket, udp]
    plain_address: 127.0.0.1
    plain_port: 7451
    max_connections: 100
    max_connections_per_address: 64
    connects_per_second: 10
    limit_loopback: false
    max_message_bytes: 16384
    max_backlog_bytes: 4194304
    messages_per_second: 100
    message_burst: 400
    max_calls: 16
    login_seconds: 60
    download_seconds: 3600
    idle_seconds: 30
    ping_ms: 5000
    max_round_trip_ms: 2000
    flush_ms: 10
  persistence: {migrations: migrations.yaml, max_damaged: 10, dry_run: false, history: 500000,
                backup_folder: backups, backups_kept: 7, backup_seconds: 3600}
  players: {prototype: settler, start_map: yard, start_items: {coin: 20}, registration: true,
            gate_seconds: 300, linger_seconds: 30, restart_seconds: 300, while_paused: [chat.]}
  replication:
  research: {period_ms: 1000}
  rounds: {mode: skirmish, period_ms: 250}
  scripting: {folder: scripts, time_limit_ms: 60000, memory_limit_mb: 64}
  updater: {folder: client_files, include: {maps: maps}, platforms: {linux-x64: tests},
            key_file: release.key}
  world:
  worldsim: {near: 32, max_embodied: 200}
