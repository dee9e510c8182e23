#include "pitch.hpp"

#include <algorithm>

#include "support/paths.hpp"

namespace strake::testing {
namespace {

std::string layer_of(const Lines& rows, std::string_view name, std::uint8_t flag) {
    std::vector<std::string> tiles;
    for (const std::string& row : rows) {
        for (const char symbol : row)
            tiles.emplace_back((flags_of(symbol) & flag) != 0 ? "1" : "0");
    }
    return cat("<layer name='", name, "'><data encoding='csv'>", join(tiles, ","),
               "</data></layer>\n");
}

std::string orientation_of(Geometry geometry) {
    if (!is_hex(geometry)) return "orientation='orthogonal'";
    const std::string_view name = name_of(geometry);
    return cat("orientation='hexagonal' hexsidelength='4' staggeraxis='", name.substr(4, 1),
               "' staggerindex='", name.substr(6), "'");
}

}  // namespace

std::uint8_t flags_of(char symbol) {
    if (symbol == '#') return closed_to_all;
    if (symbol == '~') return closed_to_walking;
    if (symbol == 'o') return closed_to_walking | closed_to_shots;
    return symbol == '*' ? closed_to_sight : 0;
}

std::string sketch(const Lines& rows, std::string_view objects, Geometry geometry) {
    return cat("<map ", orientation_of(geometry), " tilewidth='10' tileheight='10' width='",
               rows.front().size(), "' height='", rows.size(), "'>\n",
               layer_of(rows, "Collision", closed_to_walking),
               layer_of(rows, "Blocks shots", closed_to_shots),
               layer_of(rows, "Blocks sight", closed_to_sight), "<objectgroup>\n", objects,
               "</objectgroup></map>");
}

std::string drawn(int id, std::string_view type, std::string_view cells,
                  const std::vector<std::pair<std::string, std::string>>& properties) {
    // It lies off the map, so that only the listed cells count, on squares and hexes alike.
    std::string text = cat("<object id='", id, "' type='", type, "' x='-99' y='-99'><properties>",
                           "<property name='cells' value='", cells, "'/>");
    for (const auto& [name, value] : properties) {
        text += cat("<property name='", name, "' value='", value, "'",
                    value == "true" ? " type='bool'/>" : "/>");
    }
    return text + "</properties></object>\n";
}

Pitch::Pitch() {
    folder.write("content/cast.yaml", R"(
hero: {type: critter, maps.sight: 5, maps.kept: true}
guard: {type: critter, maps.sight: 5, maps.blocks_walking: true, maps.blocks_shots: true,
        maps.obstacle: critter}
ogre: {inherits: guard, maps.body: 1}
thief: {type: critter, maps.concealed: true, referee.stealth: 3}
door: {type: item, maps.blocks_walking: true, maps.blocks_shots: true, maps.blocks_sight: true,
       maps.obstacle: door}
crate: {type: item, maps.blocks_walking: true}
haystack: {type: item, maps.blocks_sight: true, maps.body: 1}
plate: {type: item, maps.trigger: true}
mat: {inherits: plate, maps.body: 1}
)");
}

void Pitch::draw(const std::string& proto, const std::string& file, std::string_view more_keys) {
    folder.write(proto + "_file.tmx", file);
    folder.write(cat("content/", proto, ".yaml"), cat(proto, ":\n  type: map\n  maps.grid: ../",
                                                      proto, "_file.tmx\n  ", more_keys, "\n"));
}

void Pitch::kick_off(std::string_view more) {
    start(cat("  referee:\n", more, "module_path: ['", support::build_path("tests/modules/maps"),
              "']\n"));
    world->settle();
    set(Entity{STRAKE_WORLD_ID}, referee::recording, true);
}

void Pitch::play_on(const std::string& file, std::string_view more) {
    draw("field", file);
    kick_off(more);
    map = decode<Entity>(world->admin("maps.create", {{"source", "field"}}));
    events();
}

Entity Pitch::put(std::string_view proto, Cell at, std::optional<Entity> where) {
    return world->run([&](Job& job) {
        const Entity ground = job.entity(where.value_or(map).id());
        if (content::has_prototype(job, critters::type, proto)) {
            return job.call(critters::create, proto, ground, at);
        }
        const Entity item = job.create(items::type, proto, ground);
        job.call(maps::place, item, ground, at);
        return item;
    });
}

Entity Pitch::watcher(std::string_view proto, Cell at) {
    const Entity made = put(proto, at);
    call(maps::watch, made, true);
    return made;
}

void Pitch::steps(Entity walker, const Cells& cells) {
    for (const Cell to : cells) EXPECT_TRUE(call(maps::step, walker, to)) << to_text(to);
}

void Pitch::react(const std::string& line, referee::Reaction reaction) {
    world->run([&](Job& job) { job.world().set(referee::reactions, line, reaction); });
}

Lines Pitch::events(const Lines& words) {
    Lines lines = world->run([](Job& job) {
        Lines all = job.world().get(referee::record);
        job.world().reset(referee::record);
        return all;
    });
    std::erase_if(lines, [&](const std::string& line) {
        return !words.empty() && std::ranges::count(words, line.substr(0, line.find(' '))) == 0;
    });
    return lines;
}

}  // namespace strake::testing
