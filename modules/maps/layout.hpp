// The resource `maps::grid`: all that a map's file says, read in place by every instance.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/api/maps/statics.hpp>

#include "area.hpp"

namespace strake::map_files {
struct MapData;
}

namespace strake::maps {

/// A spawn from a file or from content; see map_files::Spawn.
struct Seed {
    std::string proto;
    std::optional<std::int64_t> count{};
    std::optional<std::int64_t> amount{};
    std::optional<Cell> at{};
    std::optional<Cell> to{};
    std::optional<std::int32_t> facing{};
    std::string slot{};
    Value values{};
    std::vector<Seed> held{};
    /// What a message about it starts with.
    std::string place{};
    static constexpr auto fields =
        std::tuple{Field{"proto", &Seed::proto},   Field{"count", &Seed::count},
                   Field{"amount", &Seed::amount}, Field{"at", &Seed::at},
                   Field{"to", &Seed::to},         Field{"facing", &Seed::facing},
                   Field{"slot", &Seed::slot},     Field{"values", &Seed::values},
                   Field{"held", &Seed::held},     Field{"place", &Seed::place}};
};

/// See map_files::Warp.
struct Warp {
    std::string map;
    std::optional<Cell> at;
    std::string entrance;
    std::string place;
    static constexpr auto fields =
        std::tuple{Field{"map", &Warp::map}, Field{"at", &Warp::at},
                   Field{"entrance", &Warp::entrance}, Field{"place", &Warp::place}};
};

struct Entrance {
    std::string name;
    Cell cell;
    std::optional<std::int32_t> facing;
    static constexpr auto fields =
        std::tuple{Field{"name", &Entrance::name}, Field{"cell", &Entrance::cell},
                   Field{"facing", &Entrance::facing}};
};

/// The bytes that Layout reads. `stem` is the file's name without folder and extension. Refuses
/// with `bad_map`.
std::string make_layout(const map_files::MapData& data, std::string_view stem);

/// The bytes are a Header and its sections, each 8-byte aligned. They are stored with maps that
/// were loaded by path, so a change needs a new version.
class Layout {
public:
    enum class Role : std::uint8_t { scenery, trigger, warp };

    /// A static item or a warp.
    struct Feature {
        /// As `Static::id`.
        std::int64_t id;
        /// Of its Static or Warp, in MessagePack, within the section `details`.
        std::uint32_t offset;
        std::uint32_t size;
        std::uint32_t flags;
        std::uint32_t role;
        bool is(Role wanted) const { return role == static_cast<std::uint32_t>(wanted); }
    };

    /// One cell of one feature.
    struct Mark {
        std::uint32_t cell;
        std::uint32_t feature;
        /// The cell's flags without any static item's.
        std::uint32_t terrain;
    };

    /// In constant time. `bytes` are 8-byte aligned and outlive it. Refuses with `bad_map`.
    explicit Layout(std::string_view bytes);

    /// With the flags of all static items.
    const Grid& grid() const { return grid_; }
    std::string_view stem() const { return section(Section::stem); }
    /// False only if no cell of the area is closed to sight.
    bool may_hide(Area area) const;

    /// In the order of the ids in their file.
    std::span<const Feature> features() const { return table<Feature>(Section::features); }
    /// Null if no static item has this id.
    const Feature* find_static(std::int64_t id) const;
    /// Of the cells from `first` to `last` in one row, in the order of cells and then of features.
    std::span<const Mark> marks(Cell first, Cell last) const;
    std::span<const Mark> marks(Cell at) const { return marks(at, at); }
    const Feature& feature_of(const Mark& mark) const { return features()[mark.feature]; }
    Cell cell_of(const Mark& mark) const;

    Static read_static(const Feature& feature) const;
    Warp read_warp(const Feature& feature) const;
    std::vector<Seed> read_seeds() const;
    std::vector<Entrance> read_entrances(std::string_view name) const;

private:
    enum class Section : std::uint8_t {
        grid,
        stem,
        /// A byte for each bucket, row by row: whether it has a cell closed to sight.
        opaque,
        features,
        marks,
        details,
        seeds,
        entrances
    };
    static constexpr std::size_t section_count = 8;
    static constexpr std::uint32_t magic = 0x594c5453;
    static constexpr std::uint32_t version = 1;

    struct Header {
        std::uint32_t magic;
        std::uint32_t version;
        /// Offset and size.
        std::array<std::array<std::uint64_t, 2>, section_count> sections;
    };

    friend std::string make_layout(const map_files::MapData& data, std::string_view stem);
    static Header header_of(std::string_view bytes);

    std::string_view section(Section which) const {
        const auto [offset, size] = header_.sections[static_cast<std::size_t>(which)];
        return bytes_.substr(offset, size);
    }
    template <class Row>
    std::span<const Row> table(Section which) const {
        const std::string_view rows = section(which);
        return {reinterpret_cast<const Row*>(rows.data()), rows.size() / sizeof(Row)};
    }

    std::string_view bytes_;
    Header header_;
    Grid grid_;
};

}  // namespace strake::maps
