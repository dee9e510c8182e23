notices_of_a_job:
  eval: for (var n = 0; n <= 1e6; ++n) strake.raise("test.rang")
  says: 1000000 in all
parameters:
  files:
    scripts/a.js: 'strake.operation("test.wide", {params: {(*9 p$I: "int",*)}}, function () {})'
  ask: modules.reload
  with: "name: scripting"
  says: 8 parameters
name_length:
  eval: strake.create("test.box", null, strake.world, "s".repeat(201))
  says: at most 200 bytes
unique_key:
  eval: strake.create("test.box").claim("k".repeat(257))
  says: at most 256 bytes
delay:
  eval: strake.world.schedule("test.idle", 101 * 365 * 86400e3)
  says: at most 100 years
skip:
  ask: world.skip
  with: "ms: 31536000001"
  says: 1 to 31536000000 ms
module_file:
  files: {huge.so: 1073741825}
  ask: modules.reload
  with: "{name: chat, path: $FOLDER/huge.so}"
  says: the limit is 1073741824
many_versions:
  ask: modules.reload
  with: "name: chat"
  times: 9
the_rollbacks_that_are_kept:
  ask: modules.rollback
  with: "name: chat"
  times: 8
versions:
  ask: modules.rollback
  with: "name: chat"
  says: no earlier version
match_names:
  ask: events.read
  with: "match: [(*33 a$I,*)]"
  says: at most 32 names
workers:
  start: [workers=257]
  says: outside 1 to 256
log_text:
  eval: console.warn("z".repeat(9000))
  logs: "eval:1: (*8184 z*)\n"
a_long_log:
  eval: for (var n = 0; n <= 1000; ++n) console.log(n)
log_page:
  ask: logs.read
  with: "{after: 0, limit: 5000}"
  gives: '"more":true'
followed_lines:
  program: [strakectl, --data, $FOLDER/data, logs, lines=1001]
  says: from 0 to 1000
# It leaves no room for another name, so it comes last.
names:
  eval: |
    var box = strake.create("test.box");
    for (var n = 0; n <= 200000; ++n) box.move_to(strake.world, "slot" + n);
  says: the limit is 200000 names
