#include "importing.hpp"

#include <strake/files.hpp>

namespace strake::importer {
namespace {

constexpr std::string_view small_items = R"([ProtoItem]
$Name = loose
IsNoBlock = True
IsShootThru = True
Weight = 1
[ProtoItem]
$Name = heavy
Weight = 0x10  # a comment
[ProtoItem]
$Name = pebble
$Parent = heavy loose
Stackable = True
IsCanPickUp = True
Count = 3
AmmoPid = sling_shot
Tags = "a b"
Tags += "c"
Motto =
_Note = for the editor
$Text engl = "Pebble #1"
$Text engl Desc = "It is \"round\"."
$Text russ = Галька
[ProtoItem]
$Name = chest
$Parent = loose
Type = Container
NoBlock = False
[ProtoItem]
$Name = fence
IsStatic = True
IsShootThru = True
[ProtoItem]
$Name = pane
IsStatic = True
IsNoBlock = True
[ProtoItem]
$Name = Entrance
$Parent = loose
IsStatic = True
[ProtoItem]
$Name = way_out
$Parent = loose
IsStatic = True
IsTrigger = True
Type = Grid
)";

constexpr std::string_view small_farm = R"([ProtoMap]
Size = 30 24
ScrollAxialArea = -100 2 300 300
[$Name/Critter]
$Id = 4294967000
$Proto = goat
Hex = 11 10
Dir = 90
Mood = 2.5
InitScript = Farm::Graze
[$Name/Item]
$Proto = pebble
Ownership = CritterInventory
CritterId = 4294967000
CritterSlot = Main
[$Name/Item]
$Proto = pebble
Ownership = ItemContainer
ContainerId = 7
Count = 9
[$Name/Item]
$Id = 7
$Proto = chest
Hex = 12 12
ShootThru = False
[$Name/Item]
$Proto = fence
Hex = 4 10
MultihexMesh = \
 "5 10" \
 "99 10"
[farm/Item]
$Proto = pane
Hex = 8 15
BlockLines = 2 1 3 1
[$Name/Item]
$Proto = fence
Hex = 20 20
NoBlock = True
[$Name/Item]
$Proto = Entrance
Hex = 15 15
[$Name/Item]
$Proto = way_out
Hex = 16 20
Grid_ToMap = barn
Grid_ToMapEntry = 4
[$Name/Item]
$Proto = way_out
Hex = 17 20
Grid_ToMap = moon
[$Name/Item]
$Proto = way_out
Hex = 18 20
Grid_ToMap = barn
Grid_ToMapEntry = 5
[$Name/Item]
$Proto = way_out
Hex = 19 20
[$Name/Item]
$Proto = ghost
Hex = 1 1
[$Name/Item]
$Proto = pebble
Hex = 30 1
[$Name/Item]
$Id = 8
$Proto = chest
Ownership = ItemContainer
ContainerId = 8
[$Name/Item]
$Proto = pebble
Ownership = ItemContainer
ContainerId = 99
)";

}  // namespace

Import::Import() {
    write("Items/all.foitem", small_items);
    write("Critters/goat.focr", "[ProtoCritter]\n$Parent = beast\nMood = 1\n$Text engl = Goat\n");
    write("Maps/farm.fomap", small_farm);
    write("Maps/barn.fomap",
          "[ProtoMap]\nSize = 6 6\n[$Name/Item]\n$Proto = Entrance\nHex = 3 2\n"
          "Grid_ToMapEntry = 4\nGrid_ToMapDir = 2\n");
    write("Maps/farm.foloc", "[ProtoLocation]\nMapProtos = farm barn cellar\n");
    write("Scripts/Farm.fos", "void Graze() {}\n");
}

void Import::write(std::string_view name, std::string_view text) const {
    folder.write(cat("jeu é/", name), text);
}

support::Outcome Import::import(const std::string& root, const std::string& out) const {
    return support::run(support::program(
        "strake-import", {"fonline", root.empty() ? folder / "jeu é" : root, folder / out}));
}

std::string Import::output(std::string_view name) const {
    return read_file(folder / cat("out/", name), SIZE_MAX);
}

map_files::MapData Import::map(std::string_view name) const {
    return map_files::read_map_file(folder / cat("out/maps/", name, ".tmx"), {});
}

std::string cells_closed(const map_files::MapData& map, std::uint8_t flag, bool terrain) {
    std::string cells;
    for (const std::uint8_t flags : map.terrain)
        cells += terrain && (flags & flag) != 0 ? '\1' : '\0';
    const auto close = [&](Cell cell) {
        cells.at(static_cast<std::size_t>((std::int64_t{cell.y} * map.width) + cell.x)) = '\1';
    };
    for (const map_files::StaticItem& item : map.static_items) {
        if ((item.flags & flag) == 0) continue;
        close(item.cell);
        for (const Cell cell : item.covered) close(cell);
    }
    return cells;
}

}  // namespace strake::importer
