#include "glade.hpp"

namespace strake::testing {

Glade::Glade() {
    folder.write("content/cast.yaml", R"(
man: {type: critter, critters.faction: folk, critters.speed: 4, maps.blocks_walking: true}
stranger: {inherits: man, critters.faction: ""}
npc: {inherits: man, ai.restlessness: 0, maps.sight: 8}
peasant: {inherits: npc, ai.behaviour: wander}
guard: {inherits: npc, ai.behaviour: defend, ai.enemies: [undead]}
dog: {inherits: npc, ai.behaviour: follow, critters.faction: dogs, ai.friends: [folk]}
deer: {inherits: npc, ai.behaviour: flee, critters.faction: deer}
wolf: {inherits: npc, ai.behaviour: hunt, critters.faction: wolves, ai.prey: [deer, folk]}
ghoul: {inherits: npc, ai.behaviour: hostile, critters.faction: undead}
)");
}

void Glade::open(std::string_view more, Geometry geometry) {
    std::vector<std::string> rows = yard_rows();
    for (std::size_t y = 10; y <= 30; ++y) rows[y][40] = '#';
    rows[31][20] = '#';
    rows[38][58] = '#';
    std::string file = tmx_from(rows);
    if (is_hex(geometry)) {
        const std::string_view square = "'orthogonal'";
        file.replace(file.find(square), square.size(),
                     "'hexagonal' hexsidelength='4' staggeraxis='y' staggerindex='odd'");
    }
    // The same cells stop walking, shots and sight.
    const std::size_t first = file.find("<layer");
    const std::size_t data = file.find("<data");
    const std::string cells = file.substr(data, file.find("<objectgroup") - data);
    file.insert(first,
                cat("<layer name='Blocks shots'>", cells, "<layer name='Blocks sight'>", cells));
    folder.write("yard.tmx", file);
    start(cat("  ai: ", ai_settings, "\n", more));
    wake();
}

void Glade::wake() {
    spectator = call(maps::spectate, map, Cell{0, 0}, 1);
}

Entity Glade::put(std::string_view proto, Cell at) {
    return call(critters::create, proto, map, at);
}

void Glade::teleport(Entity critter, Cell to) {
    call(critters::transfer, critter, map, to);
}

bool Glade::soon(const std::function<bool()>& is_so, Millis limit) {
    for (Millis passed{0}; passed < limit && !is_so(); passed += 125ms) world->advance(125ms);
    return is_so();
}

bool Glade::comes_to(Entity critter, ai::Activity doing, Millis limit) {
    return soon([&] { return mind(critter).activity == doing; }, limit);
}

std::int64_t Glade::jobs_of(std::string_view handler, Millis time) {
    const auto total = [&] {
        std::int64_t jobs = 0;
        const Value rows = world->admin("jobs.usage");
        for (const View row : rows.items()) {
            if (handler.empty() || row["handler"] == handler) jobs += row["jobs"].as_int();
        }
        return jobs;
    };
    world->settle();
    const std::int64_t before = total();
    world->advance(time);
    return total() - before;
}

void Glade::TearDown() {
    if (!world) return;
    EXPECT_EQ(world->faults(), std::vector<std::string>{});
    EXPECT_EQ(world->divergences(), std::vector<std::string>{});
    EXPECT_EQ(world->log().find("refused"), std::string::npos) << world->log();
}

INSTANTIATE_TEST_SUITE_P(Grids, OnBothGrids,
                         ::testing::Values(Geometry::square, Geometry::hex_y_odd),
                         [](const auto& grid) { return std::string{name_of(grid.param)}; });

}  // namespace strake::testing
