#include "map_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "tile_data.hpp"
#include "tiled.hpp"

namespace strake::map_files {
namespace {

/// The bits above these flip and rotate the tile.
constexpr std::uint32_t tile_id_bits = 0x0fffffff;

bool same_name(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : int{letter};
    };
    return std::ranges::equal(trimmed(a), trimmed(b), {}, lower, lower);
}

/// The part of Tiled's plane that becomes the grid.
struct Bounds {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;
};

Bounds bounds_of(const TiledMap& map) {
    std::optional<Bounds> all;
    for (const TiledLayer& layer : map.layers) {
        for (const TiledChunk& chunk : layer.chunks) {
            const Bounds own{chunk.x, chunk.y, std::int64_t{chunk.x} + chunk.width,
                             std::int64_t{chunk.y} + chunk.height};
            const Bounds old = all.value_or(own);
            all = {std::min(old.left, own.left), std::min(old.top, own.top),
                   std::max(old.right, own.right), std::max(old.bottom, own.bottom)};
        }
    }
    return map.infinite && all ? *all : Bounds{0, 0, map.width, map.height};
}

class Interpreter {
public:
    Interpreter(const TiledMap& map, const Conventions& conventions)
        : map_(map), conventions_(conventions), bounds_(bounds_of(map)) {}

    MapData run() {
        if (map_.orientation != "orthogonal" && map_.orientation != "isometric") {
            refuse("bad_map", "the orientation '", map_.orientation,
                   "' is not supported; use orthogonal or isometric");
        }
        check_grid_size(width(), height());
        read_terrain();
        read_objects();
        return std::move(file_);
    }

private:
    std::int64_t width() const { return bounds_.right - bounds_.left; }
    std::int64_t height() const { return bounds_.bottom - bounds_.top; }

    void read_terrain() {
        std::vector<std::uint8_t> flags(static_cast<std::size_t>(width() * height()));
        std::vector<std::string> others;
        for (const TiledLayer& layer : map_.layers) {
            if (same_name(layer.name, conventions_.collision_layer)) {
                for (const TiledChunk& chunk : layer.chunks) close_cells(layer, chunk, flags);
            } else {
                others.push_back(layer.name);
            }
        }
        if (others.size() == map_.layers.size()) {
            file_.warnings.push_back(
                cat("no tile layer is named '", conventions_.collision_layer,
                    "' (the setting maps.collision_layer), so every cell is open",
                    did_you_mean(conventions_.collision_layer, others)));
        }
        file_.width = static_cast<std::int32_t>(width());
        file_.height = static_cast<std::int32_t>(height());
        file_.terrain = std::move(flags);
    }

    void close_cells(const TiledLayer& layer, const TiledChunk& chunk,
                     std::vector<std::uint8_t>& flags) const {
        if (!map_.infinite && (chunk.width != width() || chunk.height != height())) {
            refuse("bad_map", "layer '", layer.name, "' is ", chunk.width, " by ", chunk.height,
                   ", but the map is ", width(), " by ", height());
        }
        for (std::int64_t at = 0; at < std::ssize(chunk.tiles); ++at) {
            if ((chunk.tiles[static_cast<std::size_t>(at)] & tile_id_bits) == 0) continue;
            const std::int64_t x = chunk.x - bounds_.left + (at % chunk.width);
            const std::int64_t y = chunk.y - bounds_.top + (at / chunk.width);
            flags[static_cast<std::size_t>((y * width()) + x)] |= closed_to_walking;
        }
    }

    void read_objects() {
        std::size_t warps = 0;
        for (const TiledObject& object : map_.objects) {
            if (same_name(object.type, "warp")) ++warps;
            if (!same_name(object.type, conventions_.spawn_class)) continue;
            try {
                file_.spawns.push_back(spawn_of(object));
            } catch (const Refusal& cause) {
                file_.warnings.push_back(
                    cat("spawn object ", object.id, " is inert: ", cause.what()));
            }
        }
        if (warps > 0) file_.warnings.push_back(cat("its warps (", warps, ") are inert"));
    }

    Spawn spawn_of(const TiledObject& object) const {
        const auto proto = object.properties.find("proto");
        const std::string_view name =
            trimmed(proto != object.properties.end() ? proto->second : object.name);
        if (name.empty() || !is_utf8(name)) {
            refuse("bad_map", "give it a prototype as its name or its property 'proto'");
        }
        // Isometric objects are measured in tile heights along both axes.
        const double across = map_.orientation == "isometric" ? map_.tile_height : map_.tile_width;
        const double down = map_.tile_height;
        const Cell first = cell_of(std::floor(object.x / across), std::floor(object.y / down));
        const Cell last = cell_of(std::ceil((object.x + object.width) / across) - 1,
                                  std::ceil((object.y + object.height) / down) - 1);
        return {std::string{name}, whole_number(object, "count"), whole_number(object, "amount"),
                first, Cell{std::max(first.x, last.x), std::max(first.y, last.y)}};
    }

    Cell cell_of(double column, double row) const {
        const auto near_grid = [](double at) {
            return static_cast<std::int32_t>(std::clamp(at, -1.0, double{max_grid_side}));
        };
        return {near_grid(column - static_cast<double>(bounds_.left)),
                near_grid(row - static_cast<double>(bounds_.top))};
    }

    static std::optional<std::int64_t> whole_number(const TiledObject& object,
                                                    const std::string& property) {
        const auto found = object.properties.find(property);
        if (found == object.properties.end()) return std::nullopt;
        const std::string_view text = trimmed(found->second);
        std::int64_t number = 0;
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
        if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size()) {
            refuse("bad_map", "its ", property, " '", text, "' is no whole number");
        }
        return number;
    }

    const TiledMap& map_;
    const Conventions& conventions_;
    Bounds bounds_;
    MapData file_;
};

}  // namespace

MapData read_map_file(const std::string& path, const Conventions& conventions) {
    const TiledMap map = read_tmx(path, [&](std::string_view layer) {
        return same_name(layer, conventions.collision_layer);
    });
    const auto placed = [&](std::string_view line) { return printable(cat(path, ": ", line)); };
    try {
        MapData file = Interpreter{map, conventions}.run();
        for (std::string& line : file.warnings) line = placed(line);
        return file;
    } catch (const Refusal& cause) {
        refuse("bad_map", placed(cause.what()));
    }
}

}  // namespace strake::map_files
