content_files:
  files: {content/$I.yaml: ""}
  copies: 20001
  ask: &reload modules.reload
  with: &content "name: content"
  says: content may have 20000 files and folders
content_bytes:
  files: {content/$I.yaml: 4194304}
  copies: 16
  ask: *reload
  with: *content
  says: and 64 MiB
prototype_name:
  files: {content/a.yaml: "(*201 a*): {type: item}"}
  ask: *reload
  with: *content
  says: 200 bytes
hints:
  files: {content/a.yaml: "(*100 a$I: {inherits: pebbel}\n*)b: {inherits: pebbel}\nc: {inherits: pebbel}"}
  ask: *reload
  with: *content
  says: "did you mean 'pebble'?\n$FOLDER/content/a.yaml:101:5: no prototype 'pebbel' to inherit from\n"
languages:
  files: {content/a.yaml: "content.texts: {(*257 en-x$I: {a: b},*)}"}
  ask: *reload
  with: *content
  says: more than 256 languages
text_key:
  files: {content/a.yaml: "content.texts: {en: {(*201 a*): b}}"}
  ask: *reload
  with: *content
  says: 200 bytes
research_nodes:
  files: {content/a.yaml: "(*4097 node$I: {type: research.node}\n*)"}
  ask: *reload
  with: *content
  says: more than 4096 nodes
factions:
  files: {content/a.yaml: "(*129 side$I: {type: worldsim.faction}\n*)"}
  ask: *reload
  with: *content
  says: there may be 128
sites:
  files: {content/a.yaml: "(*1025 site$I: {type: worldsim.site}\n*)"}
  ask: *reload
  with: *content
  says: there may be 1024
stories:
  files: {content/a.yaml: "(*257 tale$I: {type: worldsim.story}\n*)"}
  ask: *reload
  with: *content
  says: there may be 256
cast:
  files:
    content/a.yaml: |
      inn: {type: worldsim.site, worldsim.map: field, worldsim.at: [1, 1]}
      tale: {type: worldsim.story, worldsim.opening: [{spawn: {proto: man, site: inn, count: 257}}]}
  ask: *reload
  with: *content
  says: has 257 for 'count'
# All keys of the gameplay modules have their ranges checked by the same code.
key_range:
  files: {content/a.yaml: "rock: {type: item, actions.reach: 33}"}
  ask: *reload
  with: *content
  says: from 0 to 32
key_length:
  files: {content/a.yaml: "feast: {type: crafting.recipe, crafting.tools: [(*33 t$I,*)]}"}
  ask: *reload
  with: *content
  says: 0 to 32 elements
recipe_amount:
  files: {content/a.yaml: "mint: {type: crafting.recipe, crafting.outputs: {coin: 1000001}}"}
  ask: *reload
  with: *content
  says: "1000000"
script_files:
  files: {scripts/$I.json: ""}
  copies: 10000
  ask: *reload
  with: &scripting "name: scripting"
  says: scripts may have 10000 files
script_bytes:
  files: {scripts/$I.json: 16777216}
  copies: 4
  ask: *reload
  with: *scripting
  says: and 64 MiB
script_entries:
  files: {scripts/$I.txt: "", scripts/$I.png: ""}
  copies: 50000
  ask: *reload
  with: *scripting
  says: more than 100000 entries
script_name:
  files: {scripts/a.js: 'strake.event("test.(*176 a*)")'}
  ask: *reload
  with: *scripting
  says: 1 to 180
memory_of_a_script_test:
  files:
    a.test.js: |
      require("strake/test").test("hog", function () { new Uint8Array(257 << 20); });
  program: [strake-test, $FOLDER/server.yaml, $FOLDER/a.test.js]
  says: it took 256 MiB
time_of_a_script_test:
  files:
    a.test.js: |
      require("strake/test").test("spin", function () { for (;;); });
  program: [strake-test, $FOLDER/server.yaml, $FOLDER/a.test.js, --time-limit=0.1]
  says: it ran for 0.1 s (--time-limit)
folders_to_the_limit:
  eval: for (var n = 0, inner = null; n < 32; ++n) inner = content.create("folder", inner); inner
custom_depth:
  eval: content.create("folder", $LAST)
  says: nested more than 32 deep
two_folders_moved_to_the_limit:
  eval: |
    for (var n = 0, inner = null; n < 30; ++n) inner = content.create("folder", inner);
    content.move(content.create("folder", content.create("folder")).holder, inner);
    content.create("folder", inner)
moved_custom_depth:
  eval: content.create("folder", content.create("folder")).holder.move_to(strake.entity($LAST))
  says: nested more than 32 deep
