#include "ring.hpp"

namespace ring {
namespace {

constexpr std::string_view usual_content = R"(
field: {type: map, maps.grid: field.map}
comb: {type: map, maps.grid: comb.tmx}
ghost: {type: critter}
dummy:
  type: critter
  combat.max_health: 100
  items.slots: {hand: public, hat: public, coat: public}
man: {inherits: dummy, combat.damage: 5}
hero: {inherits: man}
sword: {type: item, combat.damage: 20, combat.cooldown: 500}
arrow: {type: item, items.stackable: true}
bow: {type: item, combat.damage: 30, combat.range: 12, combat.projectile_speed: 10,
      combat.ammo: arrow, combat.cooldown: 100}
knife: {type: item, items.stackable: true, combat.damage: 15, combat.range: 8, combat.thrown: true,
        combat.projectile_speed: 10, combat.cooldown: 100}
pelt: {type: item, items.stackable: true}
)";

constexpr std::string_view script_prelude = R"(
strake.property("test.notes", {of: "world", type: "list<text>"});
function note() {
    var line = Array.prototype.slice.call(arguments).map(function (part) {
        return part && part.proto ? part.proto : String(part);
    }).join(" ");
    strake.world["test.notes"] = Array.prototype.slice.call(strake.world["test.notes"] || [])
        .concat([line]);
}
)";

char terrain_at(int x, int y) {
    if (x == 10 && y <= 2) return '#';
    return y == 7 && (x == 6 || x == 7) ? 'W' : '.';
}

std::string square_map() {
    std::string text = "type octile\nheight 9\nwidth 20\nmap\n";
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 20; ++x) text += terrain_at(x, y);
        text += '\n';
    }
    return text;
}

std::string hex_layer(std::string_view name, std::string_view closed) {
    std::vector<std::string> tiles;
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 20; ++x) {
            tiles.emplace_back(closed.find(terrain_at(x, y)) == std::string_view::npos ? "0" : "1");
        }
    }
    return cat("<layer name='", name, "' width='20' height='9'><data encoding='csv'>",
               join(tiles, ","), "</data></layer>");
}

std::string hex_map() {
    return cat("<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='5' ",
               "width='20' height='9' tilewidth='10' tileheight='10'>",
               "<tileset firstgid='1' name='t' tilewidth='10' tileheight='10' tilecount='1'/>",
               hex_layer("Collision", "#W"), hex_layer("Blocks shots", "#"), "</map>");
}

}  // namespace

void Ring::write_content(std::string_view more) const {
    std::string text{usual_content};
    // A test may give a hero of its own.
    if (more.find("hero:") != std::string_view::npos) text.replace(text.find("hero:"), 4, "page");
    folder.write("content/all.yaml", cat(text, more, "\n"));
}

void Ring::open(const Rules& rules) {
    folder.write("content/field.map", square_map());
    folder.write("content/comb.tmx", hex_map());
    write_content(rules.content);
    std::string config =
        cat("modules:\n  content: {paths: [content]}\n  maps: {generate: [field, comb]}\n",
            "  critters:\n  items:\n  combat: {", rules.settings, "}\n", rules.modules);
    if (rules.stored) config += "  persistence:\n";
    if (rules.players) {
        config +=
            "  networking:\n  accounts: {guests: true, hash_kib: 8}\n  replication:\n"
            "  players: {prototype: hero, start_map: field, linger_seconds: 0}\n";
    }
    if (!rules.script.empty()) {
        folder.write("scripts/rules.js", cat(script_prelude, rules.script));
        config += "  scripting: {folder: scripts}\n";
    }
    game.emplace(Game::Options{.config = folder.write("server.yaml", config), .data = data_});
    game->settle();
    map = map_named("field");
}

void Ring::crash(const std::function<void()>& hang_up) {
    data_ += "_crashed";
    game->admin("persistence.backup", {{"path", data_}});
    hang_up();
    game.emplace(Game::Options{.config = folder / "server.yaml", .data = data_});
    game->settle();
}

Id Ring::map_named(std::string_view proto) {
    return decode<Id>(game->admin("maps.find", {{"proto", proto}}));
}

Id Ring::spawn(std::string_view proto, Cell at) {
    return decode<Id>(
        game->admin("critters.create", {{"proto", proto}, {"map", map}, {"at", to_value(at)}}));
}

Id Ring::give(Id holder, std::string_view proto, std::int64_t count, std::string_view slot) {
    return decode<Id>(game->admin("items.create", {{"proto", proto},
                                                   {"holder", holder},
                                                   {"count", count},
                                                   {"slot", slot.empty() ? View{} : View{slot}}}));
}

void Ring::put(Id critter, Cell at) {
    game->admin("critters.transfer", {{"critter", critter}, {"map", map}, {"at", to_value(at)}});
}

bool Ring::walk(Id critter, Cell to) {
    return game->admin("critters.walk", {{"critter", critter}, {"to", to_value(to)}}).as_bool();
}

void Ring::set(Id entity, std::string_view property, View value) {
    game->admin("content.set", {{"entity", entity}, {"property", property}, {"value", value}});
}

std::string Ring::attack(Id attacker, Id target, View zone) {
    try {
        return std::string{
            game->admin("combat.attack", {{"actor", attacker}, {"target", target}, {"zone", zone}})
                .as_text()};
    } catch (const Refusal& refusal) {
        return refusal.code();
    }
}

Value Ring::assess(Id attacker, Id target) {
    return game->admin("combat.assess", {{"actor", attacker}, {"target", target}});
}

Value Ring::hurt(Id critter, std::int64_t amount, View attacker) {
    return game->admin("combat.hurt",
                       {{"critter", critter}, {"amount", amount}, {"attacker", attacker}});
}

void Ring::buff(Id critter, std::string_view name, View source) {
    game->admin("combat.add_buff", {{"critter", critter}, {"buff", name}, {"source", source}});
}

std::int64_t Ring::vital(Id critter, std::string_view name) {
    return game->admin("combat.status", {{"critter", critter}})[name].as_int();
}

Value Ring::value(Id entity, std::string_view property) {
    return game->admin("content.get", {{"entity", entity}, {"property", property}});
}

std::string Ring::condition(Id critter) {
    return std::string{value(critter, "critters.condition").as_text()};
}

std::string Ring::where(Id entity) {
    const Value cell = value(entity, "maps.cell");
    return cell.is_nil() ? "nowhere" : to_text(decode<Cell>(cell));
}

bool Ring::exists(Id entity) {
    return game->run([&](Job& job) { return job.find(entity).has_value(); });
}

std::int64_t Ring::count(Id holder, std::string_view proto) {
    return game->admin("items.count", {{"holder", holder}, {"proto", proto}}).as_int();
}

std::vector<std::string> Ring::ground() {
    return game->run([&](Job& job) {
        std::vector<std::string> lines;
        for (const Entity item : job.entity(map).children(items::type)) {
            lines.push_back(cat(item.get(items::stack), " ", item.proto(), " ",
                                to_text(item.get(maps::cell).value_or(Cell{-1, -1}))));
        }
        std::ranges::sort(lines);
        return lines;
    });
}

std::vector<Id> Ring::all_of(const EntityType& type) {
    return game->run([&](Job& job) {
        std::vector<Id> ids;
        for (const Entity entity : job.list(type)) ids.push_back(entity.id());
        return ids;
    });
}

std::vector<std::string> Ring::notes() {
    const Value lines = value(STRAKE_WORLD_ID, "test.notes");
    set(STRAKE_WORLD_ID, "test.notes", {});
    return lines.is_nil() ? std::vector<std::string>{} : decode<std::vector<std::string>>(lines);
}

}  // namespace ring
