linked_files:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
      (*1025 <tileset firstgid="$J" source="$I.tsx"/>*)</map>
    $I.tsx: <tileset/>
  copies: 1025
  ask: &create maps.create
  with: &file "source: $FOLDER/a.tmx"
  says: limit of 1024 tileset and template files
xml_nodes:
  files: {a.tmx: "<map>(*200001 <a/><a/><a/><a/><a/><a/><a/><a/><a/><a/>*)</map>"}
  ask: *create
  with: *file
  says: limit of 2000000 tags
json_nodes:
  files: {a.tmx: '{"a": [(*200001 0,0,0,0,0,0,0,0,0,0,*)0]}'}
  ask: *create
  with: *file
  says: limit of 2000000 values
properties:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><layer>
      <properties>(*4097 <property name="p$I"/>*)</properties></layer></map>
  ask: *create
  with: *file
  says: limit of 4096 properties
map_side:
  files: {a.tmx: '<map orientation="orthogonal" width="16385" height="1" tilewidth="1" tileheight="1"/>'}
  ask: *create
  with: *file
  says: "16384"
map_cells:
  files: {a.tmx: '<map orientation="orthogonal" width="2049" height="2048" tilewidth="1" tileheight="1"/>'}
  ask: *create
  with: *file
  says: "4194304"
things:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="501" height="500" tilewidth="1" tileheight="1">
      <objectgroup><object type="entrance" name="gate" x="0" y="0" width="501" height="500"/>
      </objectgroup></map>
  ask: *create
  with: *file
  says: limit of 250000 static items
holders:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
      <object id="100" type="spawn" name="bag"/><object id="10" type="spawn" name="bag"><properties>
      <property name="holder" type="object" value="100"/></properties></object>
      (*17 <object id="1$J" type="spawn" name="bag"><properties>
      <property name="holder" type="object" value="1$I"/></properties></object>*)
      </objectgroup></map>
  ask: *create
  with: *file
  logs: within 16 holders
spawn_count:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
      <object type="spawn" name="pebble"><properties><property name="count" value="10001"/>
      </properties></object></objectgroup></map>
  ask: *create
  with: *file
  logs: "10000"
spawn_warnings:
  files:
    a.tmx: >-
      <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
      (*23 <object type="spawn" name="nobody$I"/>*)</objectgroup></map>
  ask: *create
  with: *file
  logs: and 3 more warnings
rules:
  start: ["maps.walls=[(*65 {layer: a$I},*)]"]
  says: the limit is 64 rules
corridor:
  files: {a.tmx: "type octile\nheight 1\nwidth 233\nmap\n(*33 @*)(*200 .*)\n"}
  ask: *create
  with: *file
displacement:
  eval: |
    [1, 2, 3, 4, 5].some(function () {
        return critters.create_near("man", $LAST, [0, 0])["maps.cell"].x > 40;
    })
  gives: "true"
sight:
  eval: maps.spectate(test.map(), null, 65)
  says: from 0 to 64
picture:
  eval: maps.picture(test.map(), [0, 0], 257, 1)
  says: 1 to 256 cells a side
imported_name:
  files: {old/a.fomap: "[ProtoMap]\nSize = 5 5\n$Name = (*121 a*)\n"}
  program: &import [strake-import, fonline, $FOLDER/old, $FOLDER/new]
  says: 1 to 120 bytes
imported_generations:
  files:
    old/a.fomap: "[ProtoMap]\nSize = 5 5\n"
    old/b.foitem: "[ProtoItem]\n$Name = a0\n(*61 [ProtoItem]\n$Name = a$J\n$Parent = a$I\n*)"
  program: *import
  says: limit of 60
imported_objects:
  files: {old/a.fomap: "[ProtoMap]\nSize = 5 5\n(*80001 [$Name/Item]\n$Proto = a\n*)"}
  program: *import
  says: limit of 80000 objects
imported_game_bytes:
  files: {old/$I.foitem: "#(*262143 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa*)"}
  copies: 17
  program: *import
  says: limit of 268435456 bytes
imported_inheritance:
  files:
    old/a.fomap: "[ProtoMap]\nSize = 5 5\n"
    old/b.foitem: "[ProtoItem]\n$Name = a\nNote = (*1048576 a*)\n(*256 [ProtoItem]\n$Name = a$I\n$Parent = a\n*)"
  program: *import
  says: all that they inherit, the prototypes are beyond the limit of 268435456 bytes
imported_files:
  files: {old/$I.png: "", old/$I.frm: "", old/$I.ogg: "", old/$I.txt: ""}
  copies: 50001
  program: *import
  says: limit of 200000 files
