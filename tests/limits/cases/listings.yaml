a_littered_map:
  eval: &litter |
    var map = strake.entity(test.map());
    for (var n = 0; n < 2003; ++n) items.create("pebble", map, 1, [n % 8, (n >> 3) % 8]);
    map
inspected:
  ask: world.inspect
  with: "target: '$LAST'"
  gives: '"more":1803'
another_littered_map:
  eval: *litter
drawn:
  ask: world.map
  with: "map: '$LAST'"
  gives: '"more":3'
many_boxes:
  eval: for (var n = 0; n <= 100000; ++n) var box = strake.create("test.box"); box.id - 1
examined:
  ask: world.find
  with: "{type: test.box, name: nobody}"
  gives: '"next":$LAST'
much_staff:
  eval: |
    for (var n = 0; n <= 10000; ++n) {
        var account = accounts.create_guest("127.0.0.1").account;
        accounts.grant(account["accounts.name"], "viewer");
    }
    account.id - 1
staff_page:
  ask: accounts.staff
  with: "after: $LAST"
  lists: 1
listed_accounts:
  ask: accounts.staff
  lists: 10000
