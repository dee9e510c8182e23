#include "academy.hpp"

namespace academy {
namespace {

constexpr std::string_view usual_content = R"(
yard: {type: map, maps.grid: ../yard.map}
player: {type: critter, critters.faction: north, research.role: director}
coin: {type: item, items.stackable: true}
axle: {type: item}
desk:
  type: item
  research.bench: 1
  research.queue_size: 2
  research.upgrades: {2: {coin: 10, axle: 1}}
laboratory: {inherits: desk, research.bench: 2, research.speed: 200, research.owner: north}

fire: {type: research.node, research.name: Fire, research.study_time: 5000, research.common_from: 1}
rope: {type: research.node, research.study_time: 2500}
pottery: {type: research.node, research.study_time: 3000, research.requires: [fire]}
wheel: {type: research.node, research.study_time: 2000, research.prototype: axle}
bronze: {type: research.node, research.study_time: 4000, research.tier: 2, research.opens_era: 1}
coinage: {type: research.node, research.study_time: 1000, research.from_era: 1}

book: {type: item, research.writing: book}
pottery_book: {inherits: book, research.subject: pottery}
notes: {type: item, research.writing: notes, research.worth_time: 1500}
wheel_notes: {inherits: notes, research.subject: wheel, items.stackable: true}
vellum: {type: item, items.stackable: true, research.becomes: book}
scrap: {type: item, research.becomes: notes}
)";

}  // namespace

Files::Files(const Setup& setup) {
    std::string grid = "type octile\nheight 8\nwidth 8\nmap\n";
    for (int row = 0; row < 8; ++row) grid += "........\n";
    folder.write("yard.map", grid);
    folder.write("content/usual.yaml", usual_content);
    folder.write("content/more.yaml", cat("pebble: {type: item}\n", setup.content));
    folder.write("scripts/bend.js", setup.script);
    folder.write("server.yaml",
                 cat("modules:\n  content: {paths: [content]}\n  maps: {generate: [yard]}\n",
                     "  critters:\n  items:\n  research:\n  networking:\n",
                     "  accounts: {guests: true, hash_kib: 8, hash_passes: 1}\n  players: "
                     "{start_map: yard}\n  replication:\n",
                     setup.stored ? "  persistence:\n" : "", setup.actions ? "  actions:\n" : "",
                     setup.script.empty() ? "" : "  scripting: {folder: scripts}\n"));
}

Academy::Academy(const Setup& setup) : Files(setup), Game({.config = folder / "server.yaml"}) {}

Value Academy::console(std::string_view operation, std::initializer_list<View> args) {
    settle();
    return admin_with(operation, Value::list(args));
}

void Academy::rewrite(std::string_view content) {
    folder.write("content/more.yaml", cat("pebble: {type: item}\n", content));
    reload("content");
}

Id Academy::bench_for(Player& player, std::string_view proto) {
    const Value yard = console("maps.find", {"yard"});
    const auto bench = decode<Id>(console("items.create", {proto, yard, 1, Value::list({1, 1})}));
    player.stand_by(bench);
    return bench;
}

Id Academy::give(Player& player, std::string_view proto, std::int64_t count) {
    return decode<Id>(console("items.create", {proto, player.id(), count}));
}

std::int64_t Academy::count(Player& player, std::string_view proto) {
    return console("items.count", {player.id(), proto}).as_int();
}

void Academy::enlist(Player& player, std::string_view faction) {
    console("content.set", {player.id(), "critters.faction", faction});
}

bool Academy::knows(std::string_view node, std::string_view faction) {
    return console("research.knows", {faction, node}).as_bool();
}

Value Academy::entry(std::string_view node, std::string_view faction) {
    const Value tree = console("research.status", {faction});
    for (const View one : tree["nodes"].items()) {
        if (one["node"] == node) return one;
    }
    return {};
}

bool is_at_work(Player& player) {
    return !player.self().get("research.work").is_nil();
}

}  // namespace academy
