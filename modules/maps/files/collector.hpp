// Makes static items, spawns, warps and entrances from the tiles and objects that have those roles.
#pragma once

#include <string>
#include <vector>

#include "conventions.hpp"
#include "limits.hpp"
#include "map_data.hpp"

namespace strake::map_files {

/// An object, or one tile of a layer.
struct Thing {
    std::int64_t id = 0;
    std::string_view name{};
    View properties{};
    /// On the map, each once.
    std::vector<Cell> cells{};
    /// It has neither a place nor a size.
    bool anywhere = false;
    std::string place{};
};

class Collector {
public:
    explicit Collector(MapData& data) : data_(data) {}

    /// A thing whose fields are wrong becomes a warning.
    void add(const Rule& rule, const Thing& thing);
    void warn(std::string_view line);
    /// Hands spawns to their holders.
    void finish();

private:
    struct Loose {
        std::int64_t id = 0;
        std::int64_t holder = 0;
        Spawn spawn{};
        bool is_placed = false;
    };
    using Held = std::multimap<std::int64_t, std::size_t>;

    void add_spawn(const Rule& rule, const Thing& thing);
    Spawn assemble(Loose& loose, const Held& held, int depth);

    MapData& data_;
    std::vector<Loose> spawns_;
    Budget things_{max_things, "static items, spawns, warps and entrances"};
    std::size_t unsaid_ = 0;
};

}  // namespace strake::map_files
