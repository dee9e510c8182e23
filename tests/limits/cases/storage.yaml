collection_keys:
  eval: for (var n = 0; n <= 100000; ++n) collections.put("all", "k" + n, 1)
  says: is full, with 100000 keys
collection_page:
  eval: collections.keys("all", null, 1001)
  says: 1 to 1000 keys
a_purse_of_many_sources:
  eval: |
    var map = strake.entity(test.map()), bag = items.create("bag", map), purse = items.create("coin", bag);
    map.set_storage_root();
    for (var n = 0; n < 70; ++n) items.move(items.create("coin", items.create("bag", map)), bag);
    purse
traced_stacks:
  ask: items.history
  with: "item: $LAST"
  gives: '"cut":true'
a_purse_of_many_events:
  eval: |
    var map = strake.entity(test.map()), bag = items.create("bag", map), purse = items.create("coin", bag);
    map.set_storage_root();
    for (var n = 0; n < 7; ++n) {
        var other = items.create("bag", map);
        for (var more = 0; more < 150; ++more) var part = items.create("coin", other);
        items.move(part, bag);
    }
    purse
history_events:
  ask: items.history
  with: "item: $LAST"
  gives: '"cut":true'
a_deep_chain:
  eval: |
    var top = strake.create("test.box"), inner = top;
    top.set_storage_root();
    for (var n = 0; n < 130; ++n) inner = strake.create("test.box", null, inner);
    top
its_export:
  ask: persistence.export
  with: "{path: $FOLDER/deep.json, id: $LAST}"
imported_depth:
  ask: persistence.import
  with: "{path: $FOLDER/deep.json}"
  says: nested more than 128 deep
a_large_hoard:
  eval: |
    var top = strake.create("test.box");
    top.set_storage_root();
    for (var n = 0; n < 20000; ++n) strake.create("test.box", null, top);
    top
the_hoards_export:
  ask: persistence.export
  with: "{path: $FOLDER/large.json, id: $LAST}"
imported_entities:
  ask: persistence.import
  with: "{path: $FOLDER/large.json}"
  says: the limit is 20000
imported_bytes:
  files: {huge.json: 67108865}
  ask: persistence.import
  with: "{path: $FOLDER/huge.json}"
  says: the limit is 67108864
imported_world:
  files: {huge.json: 2147483649}
  start: [persistence.import=huge.json]
  says: the limit is 2147483648
rule_word:
  files: {rules.yaml: "- remove_prototype: (*129 a*)"}
  start: [persistence.migrations=rules.yaml]
  says: 1 to 128 bytes
copied_key:
  files: {data/huge.key: 1048577}
  ask: persistence.backup
  with: "{path: $FOLDER/backup}"
  says: the limit is 1048576
an_unloaded_box:
  eval: |
    var box = strake.create("test.box");
    box.set_storage_root();
    var id = box.id;
    storage.unload(box);
    id
waiting_for_a_load:
  eval: for (var n = 0; n <= 64; ++n) storage.load($LAST, "test.idle")
  says: too many wait
