#include "interpreter.hpp"

#include <algorithm>
#include <set>

#include <strake/internal/tiled/properties.hpp>
#include <strake/text_file.hpp>

#include "collector.hpp"
#include "footprint.hpp"

namespace strake::map_files {
namespace {

using Rules = std::vector<const Rule*>;

bool has_property(const Rule& rule, View properties) {
    const View given = properties[rule.property];
    if (given.is_nil()) return false;
    const std::string text = as_written(given);
    if (rule.value) return trimmed(text) == *rule.value;
    return lower_case(text) != "false" && to_real(text) != 0.0;
}

bool mentions(View properties, std::string_view part) {
    bool found = false;
    for (const auto [name, value] : properties.entries()) {
        found = found || (value.kind() == Kind::text &&
                          value.as_text().find(part) != std::string_view::npos);
    }
    return found;
}

/// What the rules make of a tile or an object.
struct Meaning {
    std::uint8_t closes = 0;
    /// At most one for each role but `wall`, and one for static items and triggers together.
    Rules roles{};
    const Rule* ignored = nullptr;
};

Meaning meaning_of(const Rules& rules, std::string_view type, View properties, bool has_shapes) {
    const std::string lower_type = lower_case(trimmed(type));
    Meaning meaning;
    for (const Rule* rule : rules) {
        const bool holds = (rule->type.empty() || rule->type == lower_type) &&
                           (rule->property.empty() || has_property(*rule, properties)) &&
                           (rule->mentions.empty() || mentions(properties, rule->mentions)) &&
                           (!rule->shapes || has_shapes);
        if (!holds) continue;
        const Role last = meaning.roles.empty() ? Role::wall : meaning.roles.back()->role;
        if (rule->role == Role::wall) {
            meaning.closes |= rule->closes;
        } else if (rule->role == Role::ignored) {
            if (meaning.closes == 0 && last == Role::wall) meaning.ignored = rule;
        } else if (rule->role == Role::trigger && last == Role::static_item) {
            meaning.roles.back() = rule;
        } else if (rule->role != last) {
            meaning.roles.push_back(rule);
        }
    }
    return meaning;
}

/// "a, b, c", cut short if there are many.
std::string some_of(const std::set<std::string_view>& names) {
    constexpr std::size_t most = 8;
    std::vector<std::string> shown;
    for (const std::string_view name : names) {
        if (!name.empty() && shown.size() < most) shown.push_back(excerpt(name));
    }
    return shown.empty() ? "none" : join(shown, ", ");
}

class Interpreter {
public:
    Interpreter(const TiledMap& map, const Conventions& conventions)
        : map_(map), conventions_(conventions), lattice_(map) {}

    MapData run() {
        data_.geometry = lattice_.geometry();
        data_.width = lattice_.width();
        data_.height = lattice_.height();
        data_.terrain.resize(lattice_.index_of({0, data_.height}));
        report_missing();
        for (const TiledLayer& layer : map_.layers) {
            const Rules& rules = rules_by_layer_.emplace_back(rules_for(layer));
            if (layer.of_tiles) read_tiles(layer, rules);
            for (const TiledObject& object : layer.objects) read_object(layer, object, rules);
        }
        if (!knows_walls_) report_no_walls();
        for (const auto& [label, tally] : ignored_) {
            collector_.warn(cat(map_.document->place(tally.first_offset), ": ", label,
                                " are ignored: ", tally.count, " in this map, the first here"));
        }
        collector_.finish();
        return std::move(data_);
    }

private:
    struct TileKind {
        Meaning meaning;
        Value properties;
    };
    struct Tally {
        std::size_t first_offset = 0;
        std::int64_t count = 0;
    };

    void report_missing() {
        const bool walls_need_it = std::ranges::any_of(conventions_.rules(), [](const Rule& rule) {
            return rule.role == Role::wall &&
                   (rule.shapes || !cat(rule.type, rule.property, rule.mentions).empty());
        });
        for (const std::string& line : map_.missing) {
            if (walls_need_it) refuse("bad_map", printable(line), ", and it may hold walls");
            collector_.warn(cat(line, ", so its classes and properties are ignored"));
        }
    }

    void report_no_walls() {
        std::set<std::string_view> layers;
        std::set<std::string_view> classes;
        for (const TiledLayer& layer : map_.layers) {
            layers.insert(layer.name);
            for (const TiledObject& object : layer.objects) classes.insert(object.type);
        }
        const auto& rules = conventions_.rules();
        if (rules.empty() || rules.front().role != Role::wall) return;
        collector_.warn(cat(map_.document->path(),
                            ": nothing matches the setting maps.walls, so the terrain is all open;"
                            " layers: ",
                            some_of(layers), "; object classes: ", some_of(classes)));
    }

    Rules rules_for(const TiledLayer& layer) {
        const std::string name = lower_case(trimmed(layer.name));
        const Rules none;
        const Rules& inherited = layer.group ? rules_by_layer_[*layer.group] : none;
        Rules rules;
        for (const Rule& rule : conventions_.rules()) {
            const bool is_named = !name.empty() && rule.layer == name;
            if (is_named && rule.role == Role::wall) knows_walls_ = true;
            if (is_named || rule.layer.empty() || std::ranges::binary_search(inherited, &rule)) {
                rules.push_back(&rule);
            }
        }
        return rules;
    }

    /// A tile has its layer's class and properties where it has none of its own.
    TileKind kind_of(const TiledLayer& layer, const TiledTile* tile, const Rules& rules) {
        const TiledTile plain;
        const TiledTile& own = tile != nullptr ? *tile : plain;
        const std::string& type = own.type.empty() ? layer.type : own.type;
        Value properties = overlaid(layer.properties, own.properties);
        copies_.spend(static_cast<std::int64_t>(flat_size(properties) + type.size()));
        Meaning meaning = meaning_of(rules, type, properties, own.has_shapes);
        return {std::move(meaning), std::move(properties)};
    }

    void read_tiles(const TiledLayer& layer, const Rules& rules) {
        std::map<const TiledTile*, TileKind> kinds;
        const TileKind* kind = nullptr;
        std::uint32_t kind_id = 0;
        const std::int64_t layer_id = unique_id(layer.id, layer_ids_);
        for (const TiledChunk& chunk : layer.chunks) {
            const std::vector<std::uint32_t> tiles = map_.tiles_of(layer, chunk);
            const Cell corner = lattice_.cell_of(chunk.x, chunk.y);
            std::int32_t at = -1;
            for (const std::uint32_t tile : tiles) {
                ++at;
                if ((tile & tile_id_bits) == 0) continue;
                if (std::exchange(kind_id, tile) != tile) {
                    const auto [entry, is_new] = kinds.try_emplace(map_.tilesets.find(tile).second);
                    if (is_new) entry->second = kind_of(layer, entry->first, rules);
                    kind = &entry->second;
                }
                const Cell cell{corner.x + (at % chunk.width), corner.y + (at / chunk.width)};
                read_tile(*kind, shifted(cell, layer.shift), layer_id, chunk.offset);
            }
        }
    }

    Cell shifted(Cell cell, Pixels shift) const {
        if (shift.x == 0 && shift.y == 0) return cell;
        return lattice_.cell_at(lattice_.centre_of(cell) + lattice_.from_screen(shift));
    }

    void read_tile(const TileKind& kind, Cell cell, std::int64_t layer_id, std::size_t offset) {
        if (!lattice_.contains(cell)) return;
        close(cell, kind.meaning.closes);
        if (kind.meaning.ignored != nullptr) ignore(kind.meaning.ignored->label, offset);
        for (const Rule* rule : kind.meaning.roles) {
            copies_.spend(static_cast<std::int64_t>(flat_size(kind.properties)));
            collector_.add(*rule, {.id = lattice_.id_of(layer_id, cell),
                                   .properties = kind.properties,
                                   .cells = {cell},
                                   .place = map_.document->place(offset)});
        }
    }

    void read_object(const TiledLayer& layer, const TiledObject& object, const Rules& rules) {
        const Meaning meaning =
            meaning_of(rules, object.type, object.properties, object.has_shapes);
        if (meaning.ignored != nullptr) ignore(meaning.ignored->label, object.offset);
        if (meaning.closes == 0 && meaning.roles.empty()) return;
        const bool is_bare = object.shape == Shape::rectangle && object.size.x == 0 &&
                             object.size.y == 0 && object.properties["cells"].is_nil();
        const Thing thing{unique_id(object.id, object_ids_),
                          object.name,
                          object.properties,
                          cells_of(layer, object),
                          is_bare && object.position.x == 0 && object.position.y == 0,
                          map_.document->place(object.offset)};
        if (meaning.closes != 0 && is_line(object)) {
            ignore("edge walls", object.offset);
        } else {
            for (const Cell cell : thing.cells) close(cell, meaning.closes);
        }
        for (const Rule* rule : meaning.roles) collector_.add(*rule, thing);
    }

    /// Those under its shape, then those that its property `cells` lists.
    std::vector<Cell> cells_of(const TiledLayer& layer, const TiledObject& object) {
        std::vector<Cell> cells = footprint_of(object, layer.shift, lattice_, cells_);
        const View listed = object.properties["cells"];
        if (listed.is_nil()) return cells;
        std::set<Cell> seen{cells.begin(), cells.end()};
        const std::string text = as_written(listed);
        for (std::string_view rest = trimmed(text); !rest.empty();) {
            const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\n"));
            const std::size_t comma = pair.find(',');
            const auto x = to_integer(pair.substr(0, comma));
            const auto y = to_integer(pair.substr(comma + 1));
            if (comma == std::string_view::npos || !x || !y) {
                map_.document->fail(object.offset, cat("its property 'cells' has ", excerpt(pair),
                                                       "; expected cells such as 3,4 3,5"));
            }
            const Cell cell = lattice_.cell_of(static_cast<double>(*x), static_cast<double>(*y));
            if (lattice_.contains(cell) && seen.insert(cell).second) cells.push_back(cell);
            rest = trimmed(rest.substr(pair.size()));
        }
        return cells;
    }

    /// Old files have no ids, and merged ones have some twice. Those count on from 2^31.
    static std::int64_t unique_id(std::int32_t given, std::set<std::int64_t>& taken) {
        if (given > 0 && taken.insert(given).second) return given;
        const std::int64_t last = taken.empty() ? 0 : *taken.rbegin();
        return *taken.insert(std::max<std::int64_t>(last, INT32_MAX) + 1).first;
    }

    void close(Cell cell, std::uint8_t flags) {
        data_.terrain[lattice_.index_of(cell)] |= flags;
        if (flags != 0) knows_walls_ = true;
    }

    void ignore(std::string_view label, std::size_t offset) {
        ++ignored_.try_emplace(label, Tally{offset}).first->second.count;
    }

    const TiledMap& map_;
    const Conventions& conventions_;
    Lattice lattice_;
    MapData data_;
    Collector collector_{data_};
    std::vector<Rules> rules_by_layer_;
    std::set<std::int64_t> object_ids_;
    std::set<std::int64_t> layer_ids_;
    std::map<std::string_view, Tally> ignored_;
    bool knows_walls_ = false;
    Budget cells_{max_object_cells, "cells under its objects"};
    Budget copies_{max_copied_bytes, "bytes copied from tiles"};
};

}  // namespace

MapData interpret(const TiledMap& map, const Conventions& conventions) {
    return Interpreter{map, conventions}.run();
}

}  // namespace strake::map_files
