#include "lists.hpp"

namespace lists {
namespace {

constexpr std::string_view usual_content = R"(
hall: {type: map, maps.grid: ../yard.map}
pit:
  type: map
  maps.grid: ../yard.map
  maps.spawns: [{proto: rat, at: [7, 0]}, {proto: flag, at: [3, 7]}]
  combat.pvp: true
  rounds.spawns: {red: [[0, 3], [0, 5]], blue: [[7, 3]], any: [[0, 0], [7, 7]]}
  rounds.goal: [4, 4]
marsh: {inherits: pit}
porch: {type: map, maps.grid: ../porch.tmx, rounds.spawns: {any: [[0, 0]]}}
keep: {type: location, maps.maps: [hall, pit]}
player:
  type: critter
  critters.faction: folk
  items.slots: {hand: public}
  combat.max_health: 10
  combat.damage: 10
  combat.respawn_time: 300
rat: {type: critter}
coin: {type: item, items.stackable: true}
flag: {type: item}
arrow: {type: item, items.stackable: true, items.fits: [hand]}
club: {type: item, items.fits: [hand], combat.damage: 10}
fire: {type: research.node}
usual:
  rounds.arenas: [pit]
  rounds.teams: [red, blue]
  rounds.lobby_time: 1000
  rounds.vote_time: 500
  rounds.finish_time: 200
  rounds.rejoin_time: 5000
)";

/// Its third cell leads to the hall.
constexpr std::string_view porch = R"(
<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
<objectgroup name="Ways"><object id="1" class="warp" x="16" y="0" width="8" height="8"><properties>
<property name="dest_map" value="hall"/>
<property name="dest_x" value="1"/><property name="dest_y" value="1"/>
</properties></object></objectgroup></map>)";

std::string mode_file(std::string_view mode, std::string_view more) {
    return cat("game: {type: rounds.mode, inherits: usual, ", mode, "}\n", more);
}

}  // namespace

Files::Files(const Rules& rules) {
    std::string grid = "type octile\nheight 8\nwidth 8\nmap\n";
    for (int row = 0; row < 8; ++row) grid += "........\n";
    folder.write("yard.map", grid);
    folder.write("porch.tmx", porch);
    folder.write("content/usual.yaml", usual_content);
    folder.write("content/mode.yaml", mode_file(rules.mode, ""));
    folder.write("scripts/bend.js", rules.script);
    std::string config =
        "modules:\n  content: {paths: [content]}\n  maps: {generate: [hall], fallback: hall}\n"
        "  critters:\n  items:\n  rounds: {mode: game}\n  networking:\n"
        "  accounts: {guests: true, hash_kib: 8, hash_passes: 1}\n"
        "  players: {start_map: hall, start_items: {coin: 20}}\n  replication:\n";
    for (const std::string& name : rules.modules) config += cat("  ", name, ":\n");
    if (!rules.script.empty()) config += "  scripting: {folder: scripts}\n";
    folder.write("server.yaml", config);
}

Lists::Lists(const Rules& rules) : Files(rules), Game({.config = folder / "server.yaml"}) {}

Value Lists::console(std::string_view operation, std::initializer_list<View> args) {
    settle();
    return admin_with(operation, Value::list(args));
}

void Lists::rewrite(std::string_view mode, std::string_view more) {
    folder.write("content/mode.yaml", mode_file(mode, more));
    reload("content");
}

std::string Lists::verdict() {
    const Value now = round();
    if (now["phase"] != "finished") return "";
    const View winner = now["result"]["winner"];
    return cat(winner.is_nil() ? "nobody" : winner.as_text(), " by ",
               now["result"]["why"].as_text());
}

void Lists::begin(std::initializer_list<Player*> players) {
    for (Player* one : players) one->call("rounds.ready");
    wait(1000);
    EXPECT_EQ(phase(), "play");
}

std::string Lists::whereabouts(Id critter) {
    const Value map = console("entities.get", {critter})["holder"];
    return std::string{console("entities.get", {map})["proto"].as_text()};
}

std::int64_t Lists::count(Id holder, std::string_view proto) {
    return console("items.count", {holder, proto, true}).as_int();
}

void Lists::put(Player& player, std::int32_t x, std::int32_t y) {
    const Id self = player.id();
    const Value map = console("entities.get", {self})["holder"];
    console("critters.transfer", {self, map, Value::list({x, y})});
}

bool Lists::is_ticking() {
    settle();
    return run([](Job& job) {
        const std::optional<Entity> roster = job.lookup("rounds.roster");
        return roster && job.due(*roster, "rounds.tick");
    });
}

}  // namespace lists
