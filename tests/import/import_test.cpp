// The files that an import writes, and its refusals.
#include <algorithm>
#include <array>
#include <filesystem>

#include <gmock/gmock.h>
#include <sodium.h>

#include <strake/files.hpp>
#include <strake/yaml.hpp>

#include "importing.hpp"
#include "support/paths.hpp"

namespace strake::importer {
namespace {

using ::testing::HasSubstr;

TEST_F(Import, StaticItemsBlockByTheirMergedFlagsOnAllTheirHexes) {
    ASSERT_EQ(import().exit_code, 0);
    const map_files::MapData farm = map("farm");
    EXPECT_EQ(join(farm.warnings, "\n"), "");
    EXPECT_EQ(name_of(farm.geometry), "hex_x_even");
    std::string items;
    for (const map_files::StaticItem& item : farm.static_items) {
        if (item.proto != "fence" && item.proto != "pane") continue;
        items += cat(item.proto, " ", item.flags, " ", to_text(item.cell));
        for (const Cell cell : item.covered) items += to_text(cell);
        items += "\n";
    }
    EXPECT_EQ(items, "fence 1 [4, 10][5, 10]\npane 7 [8, 15][8, 16][9, 17]\nfence 0 [20, 20]\n");
    // Where y + x / 2 is 1, 2 or 3.
    EXPECT_EQ(std::ranges::count(farm.terrain, closed_to_walking), 18);
}

TEST_F(Import, CrittersAndItemsBecomeSpawnsWithTheirValuesAndHoldings) {
    ASSERT_EQ(import().exit_code, 0);
    const map_files::MapData farm = map("farm");
    ASSERT_EQ(farm.spawns.size(), 2U);
    const map_files::Spawn& chest = farm.spawns[0];
    EXPECT_EQ(to_json(chest.values), R"({"maps.blocks_shots":true,"maps.blocks_sight":true})");
    EXPECT_EQ(chest.held.at(0).amount, 9);
    const map_files::Spawn& goat = farm.spawns[1];
    EXPECT_TRUE(goat.at == (Cell{11, 10}));
    EXPECT_EQ(goat.facing, 240);
    EXPECT_EQ(to_json(goat.values), R"({"fo.InitScript":"Farm::Graze","fo.Mood":2.5})");
    EXPECT_EQ(goat.held.at(0).slot, "main");
    EXPECT_EQ(goat.held.at(0).amount, 3);
}

TEST_F(Import, ExitsBecomeWarpsToEntrances) {
    ASSERT_EQ(import().exit_code, 0);
    const map_files::MapData farm = map("farm");
    ASSERT_EQ(farm.warps.size(), 1U);
    const map_files::Warp& warp = farm.warps[0];
    EXPECT_EQ(cat(to_text(warp.cells.at(0)), warp.to_map, "/", warp.to_entrance), "[16, 20]barn/4");
    const map_files::Entrance gate = map("barn").entrances.at(0);
    EXPECT_EQ(cat(gate.name, to_text(gate.cell), gate.facing.value_or(-1)), "4[3, 2]180");
}

TEST_F(Import, ContentKeepsInheritanceTypesAndTexts) {
    ASSERT_EQ(import().exit_code, 0);
    const auto yaml = [&](const char* name) {
        return parse_yaml(output(cat("content/", name, ".yaml")), name).to_value();
    };
    const Value items = yaml("items");
    EXPECT_EQ(to_json(items["pebble"]),
              R"({"fo.AmmoPid":"sling_shot","fo.CanPickUp":true,"fo.Count":3,"fo.Motto":"",)"
              R"("fo.Tags":["a b","c"],"inherits":["heavy","loose"],"items.fixed":false,)"
              R"("items.stackable":true,"maps.blocks_shots":false,)"
              R"("maps.blocks_sight":false,"maps.blocks_walking":false})");
    EXPECT_EQ(items["heavy"]["fo.Weight"].as_int(), 16);
    EXPECT_EQ(to_json(yaml("properties")["content.properties"]["fo.Mood"]),
              R"({"of":["critter"],"type":"real"})");
    EXPECT_EQ(to_json(yaml("locations")),
              R"({"location_farm":{"maps.maps":["farm","barn"],"type":"location"}})");
    EXPECT_EQ(to_json(yaml("texts/en")["content.texts"]["en"]),
              R"({"goat.name":"Goat","pebble.Desc":"It is \"round\".","pebble.name":"Pebble #1"})");
    EXPECT_EQ(yaml("texts/ru")["content.texts"]["ru"]["pebble.name"].as_text(), "Галька");
}

TEST_F(Import, ListsAllThatItLeftOut) {
    const support::Outcome outcome = import();
    for (const char* line :
         {"Critters/goat.focr:2: $Parent names the absent critter 'beast'",
          "AmmoPid names the absent prototype 'sling_shot'",
          "MapProtos names the absent map 'cellar'", "the absent map 'moon'",
          "the absent entrance 5 of the map 'barn'", "global map",
          "'ghost' on 'farm' is left out: the item prototype is absent",
          "[30, 1] is outside the map", "inside more than 8 holders",
          "ContainerId 99 is not on the map", "InitScript Farm::Graze", "the key '_Note'",
          "'farm' is now 'location_farm'", "Scripts/Farm.fos: *.fos"}) {
        EXPECT_THAT(outcome.output, HasSubstr(line));
        EXPECT_THAT(output("left_out.txt"), HasSubstr(line));
    }
}

TEST_F(Import, ReadsUtf16WithCrlfAsTheCleanFile) {
    ASSERT_EQ(import("", "clean").exit_code, 0);
    std::string wide = "\xff\xfe";
    for (const char letter : read_file(folder / "jeu é/Maps/farm.fomap", SIZE_MAX)) {
        if (letter == '\n') wide += {'\r', '\0'};
        wide += {letter, '\0'};
    }
    write("Maps/farm.fomap", wide);
    ASSERT_EQ(import().exit_code, 0);
    EXPECT_EQ(output("maps/farm.tmx"), read_file(folder / "clean/maps/farm.tmx", SIZE_MAX));
}

TEST_F(Import, ABadGameIsRefusedWithItsPlaceAndWritesNothing) {
    const std::string item = "[ProtoMap]\nSize = 5 5\n[$Name/Item]\n$Proto = fence\n";
    for (const auto& [text, why] : std::vector<std::pair<std::string, const char*>>{
             {"", "Maps/x.fomap: it has no [ProtoMap]"},
             {"[ProtoMap]\n", "x.fomap:1: the map has no Size"},
             {"[ProtoMap]\nSize = 9 nine\n", "x.fomap:2: Size is '9 nine'; expected 2 whole"},
             {"[ProtoMap]\nSize = 99999 99999\n", "beyond the limits"},
             {"[ProtoMap]\n$Name = barn\n", "'barn' is already defined at Maps/barn.fomap:1"},
             {"[ProtoMap]\n$Parent = x\n", "form a cycle"},
             {"[$Name/Item]\n$Proto = fence\n", "no [ProtoMap] comes before"},
             {item + "NoBlock = perhaps\n", "x.fomap:5: NoBlock is 'perhaps'; expected True or"},
             {item + "MultihexMesh = \\\n \"1 1\" \\\n", "x.fomap:5: the file ends inside"},
             {item + "MultihexMesh = \"1 1\" \"2 2", "MultihexMesh is"},
             {item + "[$Name/It", "x.fomap:5: this section's name lacks its ]"},
             {item + "[$Name/Item]\n$Id = 4", "has no $Proto"},
             {item + "He", "cut short"}}) {
        write("Maps/x.fomap", text);
        const support::Outcome outcome = import();
        EXPECT_EQ(outcome.exit_code, 1) << text;
        EXPECT_THAT(outcome.errors, HasSubstr(why));
        EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    }
    std::filesystem::resize_file(folder / "jeu é/Maps/x.fomap", std::size_t{1} << 30U);
    EXPECT_THAT(import().errors, HasSubstr("the limit is 16777216"));
    EXPECT_THAT(import(folder / "nowhere").errors, HasSubstr("is no folder"));
    EXPECT_THAT(import(folder / "jeu é/Items").errors, HasSubstr("no .fomap file"));
}

TEST_F(Import, FillsAnEmptyFolderButOverwritesNothing) {
    std::filesystem::create_directory(folder / "out");
    ASSERT_EQ(import().exit_code, 0);
    folder.write("out/server.yaml", "edited");
    const support::Outcome again = import();
    EXPECT_EQ(again.exit_code, 1);
    EXPECT_THAT(again.errors, HasSubstr("name a new or empty folder"));
    EXPECT_EQ(output("server.yaml"), "edited");
}

TEST_F(Import, AFailedWriteLeavesNothingBehind) {
    const support::Outcome outcome =
        support::run({"/bin/sh", "-c", R"(ulimit -f 4; exec "$0" fonline "$1" "$2")",
                      support::program("strake-import").front(), folder / "jeu é", folder / "out"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("cannot write"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST(ImportUsage, HasHelpAVersionAndAnExitCodeForMistakes) {
    const auto run = [](const support::Words& words) {
        return support::run(support::program("strake-import", words));
    };
    EXPECT_THAT(run({"--help"}).output, HasSubstr("fonline ROOT OUT"));
    EXPECT_THAT(run({"--version"}).output, ::testing::StartsWith("strake-import "));
    for (const support::Words& words : std::vector<support::Words>{
             {}, {"fonline", "a"}, {"doom", "a", "b"}, {"fonline", "--fast", "a"}}) {
        EXPECT_EQ(run(words).exit_code, 2) << join(words, " ");
    }
}

std::string sha256_of(std::string_view bytes) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> sum{};
    crypto_hash_sha256(sum.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size());
    return to_hex({reinterpret_cast<const char*>(sum.data()), sum.size()});
}

/// Under the names of expected.json.
std::map<std::string, std::int64_t> counts_in(const map_files::MapData& map, View critters) {
    const auto closed = [&](std::uint8_t flag, bool terrain) {
        return std::ranges::count(cells_closed(map, flag, terrain), '\1');
    };
    std::map<std::string, std::int64_t> counts{
        {"width", map.width},
        {"height", map.height},
        {"static_items", std::ssize(map.static_items)},
        {"scroll_border", std::ranges::count(map.terrain, closed_to_walking)},
        {"move_blocked_by_static_items", closed(closed_to_walking, false)},
        {"shoot_blocked_by_static_items", closed(closed_to_shots, false)},
        {"move_blocked_static", closed(closed_to_walking, true)}};
    for (const char* name : {"critters", "dynamic_on_map", "in_inventory", "in_container"})
        counts[name] = 0;
    for (const map_files::Spawn& spawn : map.spawns) {
        const bool is_critter = !critters[spawn.proto].is_nil();
        ++counts[is_critter ? "critters" : "dynamic_on_map"];
        counts[is_critter ? "in_inventory" : "in_container"] += std::ssize(spawn.held);
    }
    return counts;
}

TEST_F(Import, ThePublishedMapsMatchTheirExpectedFigures) {
    const std::string root = support::shared_data("fonline-tla");
    if (root.empty()) GTEST_SKIP() << "no shared data";
    const support::Outcome outcome = import(root);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_THAT(outcome.output, HasSubstr("'_5mm_jhp'"));
    EXPECT_THAT(outcome.output, HasSubstr("the absent map 'klamath_mall'"));
    const Value critters = parse_yaml(output("content/critters.yaml"), "critters").to_value();
    const Value all = read_yaml(root + "/expected.json").to_value();
    EXPECT_EQ(all.size(), 3U);
    for (const auto [file, expected] : all.entries()) {
        SCOPED_TRACE(file.as_text());
        const map_files::MapData data = map(std::filesystem::path{file.as_text()}.stem().string());
        EXPECT_EQ(join(data.warnings, "\n"), "");
        for (const auto& [name, count] : counts_in(data, critters)) {
            EXPECT_EQ(count, expected[name].as_int()) << name;
        }
        EXPECT_EQ(sha256_of(cells_closed(data, closed_to_walking, true)),
                  expected["move_blocked_static_sha256"].as_text());
    }
}

}  // namespace
}  // namespace strake::importer
