#include "glade.hpp"

namespace glade {
namespace {

constexpr std::string_view basics = R"(
glade: {type: map, maps.grid: glade.tmx}
hollow: {type: map, maps.grid: hollow.tmx}
person: {type: critter, items.slots: {hand: public}}
anvil: {type: item, items.tags: [anvil]}
)";

constexpr std::string_view notebook = R"(
strake.property("game.notes", {of: "world", type: "list<text>"});
function note() { strake.world.notes.push(Array.prototype.join.call(arguments, " ")); }
)";

std::string object(bool hexes, Cell at, std::string_view kind, std::string_view properties) {
    const int x = (at.x * 32) + 16 + (hexes && at.y % 2 == 1 ? 16 : 0);
    const int y = (at.y * (hexes ? 24 : 32)) + 16;
    return cat("<object id='", at.x, "' class='", kind, "' x='", x, "' y='", y,
               "'><point/><properties>", properties, "</properties></object>");
}

std::string map_file(bool hexes, bool warps) {
    constexpr std::string_view to_hollow =
        "<property name='dest_map' value='hollow'/><property name='dest_x' value='2'/>"
        "<property name='dest_y' value='2'/>";
    return cat("<map orientation='", hexes ? "hexagonal" : "orthogonal",
               "' width='12' height='8' tilewidth='32' tileheight='32' hexsidelength='16' "
               "staggeraxis='y' staggerindex='odd'><objectgroup name='Collision'>",
               object(hexes, {6, 1}, "", ""), "</objectgroup><objectgroup name='Things'>",
               object(hexes, {10, 1}, "static", "<property name='proto' value='anvil'/>"),
               warps ? object(hexes, {8, 5}, "warp", to_hollow) : "", "</objectgroup></map>");
}

}  // namespace

std::string write_game(const strake::testing::TempFolder& folder, const Setup& setup) {
    folder.write("content/glade.tmx", map_file(setup.hexes, true));
    folder.write("content/hollow.tmx", map_file(setup.hexes, false));
    folder.write("content/game.yaml", cat(basics, setup.content));
    folder.write("scripts/game.js", cat(notebook, setup.script));
    return folder.write("server.yaml", cat(R"(modules:
  content: {paths: [content]}
  maps: {generate: [glade, hollow], fallback: glade}
  critters:
  items:
  persistence:
  networking:
  accounts: {guests: true}
  players: {prototype: person, start_map: glade}
  replication:
  scripting: {folder: scripts}
)",
                                           setup.modules));
}

Glade::Glade(const Setup& setup) : game({.config = write_game(folder, setup)}) {}

Id Glade::map(std::string_view name) {
    return decode<Id>(call("maps.find", {name}));
}

void Glade::put(Id entity, Cell at, std::string_view on) {
    call("maps.place", {entity, map(on), xy(at.x, at.y)});
}

Id Glade::critter(std::string_view proto, Cell at) {
    return decode<Id>(call("critters.create", {proto, map(), xy(at.x, at.y)}));
}

Id Glade::item(std::string_view proto, Cell at) {
    return decode<Id>(call("items.create", {proto, map(), 1, xy(at.x, at.y)}));
}

Id Glade::give(Id holder, std::string_view proto, std::int64_t count, View slot) {
    return decode<Id>(call("items.create", {proto, holder, count, {}, slot}));
}

std::int64_t Glade::count(Id holder, std::string_view proto) {
    return call("items.count", {holder, proto}).as_int();
}

void Glade::set_condition(Id critter, std::string_view condition) {
    call("critters.set_condition", {critter, condition});
}

Value Glade::call(std::string_view operation, std::initializer_list<View> args) {
    Value result = game.admin_with(operation, Value::list(args));
    game.settle();
    return result;
}

Value Glade::eval(const std::string& code) {
    return call("scripting.eval", {code});
}

Value Glade::get(Id entity, std::string_view property) {
    game.settle();
    return game.run([&](Job& job) { return Value{job.entity(entity).get(Name{property})}; });
}

Cell Glade::cell(Id entity) {
    return decode<Cell>(get(entity, "maps.cell"));
}

Id Glade::holder(Id entity) {
    game.settle();
    return game.run([&](Job& job) { return job.entity(entity).holder().value_or(Entity{}).id(); });
}

bool Glade::exists(Id entity) {
    game.settle();
    return game.run([&](Job& job) { return job.entity(entity).exists(); });
}

Lines Glade::notes() {
    game.settle();
    return game.run([](Job& job) {
        constexpr Property<Lines> written{"game.notes"};
        const Lines all = job.world().get(written);
        job.world().reset(written);
        return all;
    });
}

void Glade::rewrite(const std::string& content) {
    folder.write("content/game.yaml", cat(basics, content));
    game.reload("content");
}

std::string Glade::copy_of_disk() {
    std::string path = folder / "copy";
    game.admin("persistence.backup", {{"path", path}});
    return path;
}

}  // namespace glade
