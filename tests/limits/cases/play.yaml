carried_stacks:
  eval: |
    var man = test.man();
    items.add(items.create("bag", man), "pebble", 999);
    items.pick_up(man, items.create("pebble", man.holder, 1, [1, 1]));
  says: no more than 1000 stacks
contained_stacks:
  eval: |
    var man = test.man(), chest = items.create("bag", man.holder, 1, [1, 1]);
    items.add(chest, "pebble", 1000);
    items.put(man, items.create("pebble", man), chest);
  says: no more than 1000 stacks
stacks_in_a_carried_bag:
  eval: |
    var man = test.man(), bag = items.create("bag", man);
    items.add(man, "pebble", 998);
    items.put(man, items.create("coin", man, 2), bag, 1);
  says: no more than 1000 stacks
piled_stacks:
  eval: |
    var man = test.man();
    for (var n = 0; n < 1000; ++n) items.create("pebble", man.holder, 1, [1, 1]);
    items.drop(man, items.create("pebble", man));
  says: no more than 1000 stacks
an_overfull_critter_still_merges_rearranges_and_drops:
  eval: |
    var man = test.man(), bag = items.create("bag", man);
    items.add(man, "pebble", 1000);
    items.create("coin", man);
    items.pick_up(man, items.create("coin", man.holder, 1, [1, 1]));
    items.drop(man, items.put(man, items.create("pebble", man), bag));
    [items.count(man, "coin")]
  gives: "[2]"
item_depth:
  eval: for (var n = 0, inner = test.man(); n <= 8; ++n) inner = items.create("bag", inner)
  says: nested more than 8 deep
item_depth_setting:
  ask: modules.configure
  with: "{name: items, settings: {max_depth: 65}}"
  says: "64"
secret_facts:
  eval: for (var n = 0; n <= 1024; ++n) worldsim.publish("fact" + n, 1, true)
  says: "1024"
rules_for_the_cases_below:
  files:
    content/a.yaml: |
      (*33 buff$I: {type: combat.buff}
      *)mint: {type: crafting.recipe, crafting.outputs: {coin: 1}}
      inn: {type: worldsim.site}
      pedlar: {type: worldsim.traveller, worldsim.critter: man, worldsim.itinerary: [inn], worldsim.population: 101}
  ask: modules.reload
  with: "name: content"
buffs:
  eval: var man = test.man(); for (var n = 0; n <= 32; ++n) combat.add_buff(man, "buff" + n)
  says: at most 32 buffs
drops:
  eval: |
    var man = critters.create("man", test.map(), [7, 7]);
    combat.hurt(man, 10);
    [items.count(man.holder, "coin")]
  gives: "[128]"
a_hoarder:
  eval: critters.create("hoarder", test.map(), [1, 1])
restocked:
  eval: |
    var hoarder = strake.entity($LAST);
    hoarder.children("item").forEach(function (item) { items.destroy(item); });
    combat.hurt(hoarder, 10);
    combat.respawn(hoarder);
    [items.count(hoarder, "pebble")]
  gives: "[64]"
crafted_count:
  eval: crafting.craft(test.man(), "mint", 101)
  says: "100"
listed_travellers:
  eval: "[worldsim.travellers().length]"
  gives: "[100]"
action_name:
  eval: actions.start(test.man(), "a".repeat(201), 1)
  says: 1 to 200 bytes
appointments:
  eval: for (var n = 0; n <= 256; ++n) research.set_role(test.man(), "leader")
  says: at most 256 appointments
many_factions:
  eval: for (var n = 0; n <= 4096; ++n) research.set_era("side" + n, 1)
surveyed_factions:
  eval: "[Object.keys(research.factions()).length]"
  gives: "[4096]"
round_members:
  eval: for (var n = 0; n <= 256; ++n) rounds.ready(test.man())
  says: at most 256 members
why:
  eval: |
    rounds.ready(test.man());
    rounds.ready(test.man());
    rounds.skip();
    rounds.end(null, "a".repeat(201));
  says: at most 200 bytes
chat_command:
  type: /(*2000 a*)
  says: "2000"
text_of_the_game:
  eval: chat.say(test.man(), "a".repeat(8193))
  says: "8192"
patience:
  eval: |
    strake.ask(test.man(), "test.sure", {handler: "test.answered", patience: 600001})
  says: 1 to 600000 ms
ban_reason:
  ask: accounts.ban
  with: "{name: Ada, reason: (*501 a*)}"
  says: at most 500 bytes
ban_term:
  ask: accounts.ban
  with: "{name: Ada, reason: a, seconds: 3153600001}"
  says: to 100 years
role_name:
  ask: accounts.grant
  with: "{name: Ada, role: (*25 a*)}"
  says: up to 24 letters
countdown:
  ask: players.shutdown
  with: "seconds: 86401"
  says: 0 to 86400 seconds
setting_range:
  ask: modules.configure
  with: "{name: chat, settings: {max_bytes: 4097}}"
  says: "4096"
platforms:
  ask: modules.configure
  with: "{name: updater, settings: {platforms: {(*65 p$I: files,*)}}}"
  says: 64 at most
platform_name:
  ask: modules.configure
  with: "{name: updater, settings: {platforms: {(*65 p*): files}}}"
  says: 1 to 64 bytes
