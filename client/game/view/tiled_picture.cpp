// Turns a Tiled map into a MapPicture. docs/client_art.md says what the file may ask for.
#include <cmath>

#include <strake/internal/tiled/lattice.hpp>
#include <strake/internal/tiled/properties.hpp>
#include <strake/text_file.hpp>

#include "game/view/map_picture.hpp"

namespace strake::game {
namespace {

using tiled::TiledLayer;
using tiled::TileRef;

Vec vec_from(tiled::Pixels pixels) {
    return vec_of(Point{pixels.x, pixels.y});
}

Color color_of(std::uint32_t argb) {
    return Color::rgb(argb, static_cast<std::uint8_t>(argb >> 24U));
}

std::string text_in(View properties, std::string_view name) {
    const View value = properties.kind() == Kind::map ? properties[name] : View{};
    return value.is_nil() ? std::string{} : lower_case(trimmed(tiled::as_written(value)));
}

float number_in(View properties, std::string_view name, float most) {
    const double given = tiled::to_real(text_in(properties, name)).value_or(0);
    return static_cast<float>(std::clamp<double>(given, 0, most));
}

std::optional<Color> color_in(View properties, std::string_view name) {
    const auto given = tiled::to_colour(text_in(properties, name));
    return given ? std::optional{color_of(*given | 0xff000000U)} : std::nullopt;
}

std::optional<Glow> glow_in(View properties) {
    const float radius = number_in(properties, "light", max_light_radius);
    if (radius <= 0) return {};
    return Glow{radius, color_in(properties, "light_color").value_or(Glow{}.color),
                number_in(properties, "light_flicker", 1)};
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

const tiled::TiledTile* entry_of(const TileRef& tile) {
    if (!tile.tileset) return nullptr;
    const auto found = tile.tileset->tiles.find(tile.id & tiled::tile_id_bits);
    return found != tile.tileset->tiles.end() ? &found->second : nullptr;
}

class Painter {
public:
    Painter(const tiled::TiledMap& map, const tiled::Lattice& lattice, const Grid& grid, Art& art,
            const NameImage& name_image)
        : map_(map), lattice_(lattice), grid_(grid), art_(art), name_image_(name_image) {}

    MapPicture paint() {
        const auto centre = [&](Cell cell) {
            const tiled::Pixels at = lattice_.to_screen(lattice_.centre_of(cell));
            return Point{at.x, at.y};
        };
        made_.projection = {grid_.geometry(), centre({0, 0}), centre({2, 0}), centre({0, 2})};
        made_.cells = CellRange::of_size(grid_.width(), grid_.height());
        if (map_.background) made_.background = color_of(*map_.background | 0xff000000U);
        made_.ambient = color_in(map_.properties, "ambient");
        sorts_by_layer_ = std::ranges::any_of(
            map_.layers, [&](const TiledLayer& one) { return depth_of(one) == Depth::standing; });
        for (const TiledLayer& layer : map_.layers) {
            if (layer.visible && !is_for_rules(layer)) add(layer);
        }
        if (!has_image_) made_.layers.clear();
        std::ranges::stable_sort(made_.lights, {}, [](const auto& one) { return one.lamp.at.y; });
        return std::move(made_);
    }

private:
    const TiledLayer* group_of(const TiledLayer& layer) const {
        return layer.group ? &map_.layers[*layer.group] : nullptr;
    }

    bool is_for_rules(const TiledLayer& layer) const {
        return is_among(lower_case(trimmed(layer.name)),
                        {"collision", "collisions", "blocks shots", "blocks sight"}) ||
               (layer.group && is_for_rules(*group_of(layer)));
    }

    std::optional<Depth> depth_of(const TiledLayer& layer) const {
        const std::string given = text_in(layer.properties, "depth");
        if (given == "ground") return Depth::ground;
        if (given == "standing") return Depth::standing;
        if (given == "above") return Depth::above;
        if (!given.empty()) {
            art_.warnings().warn(cat(map_.document->path(), ": the depth of layer '", layer.name,
                                     "' is '", given, "'; expected ground, standing or above"));
        }
        const std::string name = lower_case(trimmed(layer.name));
        const std::string word = name.substr(0, name.find_first_of(" _-0123456789"));
        if (is_among(word, {"standing", "fringe"})) return Depth::standing;
        if (is_among(word, {"above", "over", "overhead"})) return Depth::above;
        return layer.group ? depth_of(*group_of(layer)) : std::nullopt;
    }

    void add(const TiledLayer& from) {
        const std::optional<Depth> stated = depth_of(from);
        const Depth unstated = past_standing_ ? Depth::above : Depth::ground;
        MapPicture::Layer layer{
            .depth = stated.value_or(from.objects.empty() ? unstated : Depth::standing),
            .shift = vec_from(from.shift),
            .tint = color_of(from.tint).faded(static_cast<float>(from.opacity)),
            .first_id = lattice_.id_of(from.id, {0, 0}),
            .repeats_x = from.repeats_x,
            .repeats_y = from.repeats_y};
        past_standing_ = past_standing_ || stated == Depth::standing;
        if (!from.image.path.empty())
            layer.image = noted(art_.sprites().image(name_of(from.image)));
        for (const tiled::TiledObject& object : from.objects) add_object(object, layer);
        std::ranges::stable_sort(layer.objects, {}, &MapPicture::Object::foot);
        for (const tiled::TiledChunk& chunk : from.chunks) add_chunk(from, chunk, layer);
        std::optional<MapPicture::Layer> tall;
        if (!stated && !sorts_by_layer_) tall = take_tall_tiles(layer);
        made_.layers.push_back(std::move(layer));
        if (tall) made_.layers.push_back(std::move(*tall));
    }

    /// For a map that does not say what stands: what is taller than its cell and closes it.
    std::optional<MapPicture::Layer> take_tall_tiles(MapPicture::Layer& layer) const {
        const auto cell_height = static_cast<float>(map_.tile_height);
        if (layer.spread.height <= cell_height) return {};
        MapPicture::Layer tall = layer;
        tall.depth = Depth::standing;
        made_.cells.each([&](Cell cell) {
            const std::size_t index = made_.cells.index_of(cell);
            const bool stands =
                !grid_.is_open(cell) && made_.tiles[layer.cells[index]].bounds.height > cell_height;
            (stands ? layer : tall).cells[index] = 0;
        });
        return tall;
    }

    void add_chunk(const TiledLayer& from, const tiled::TiledChunk& chunk,
                   MapPicture::Layer& layer) {
        const std::vector<std::uint32_t> ids = map_.tiles_of(from, chunk);
        const Cell corner = lattice_.cell_of(chunk.x, chunk.y);
        const CellRange range{corner, {corner.x + chunk.width - 1, corner.y + chunk.height - 1}};
        range.within(made_.cells).each([&](Cell cell) {
            const std::uint32_t id = ids[range.index_of(cell)];
            if ((id & tiled::tile_id_bits) == 0) return;
            const Known& known = know(id);
            const Rect& box = made_.tiles[known.index].bounds;
            layer.cells.resize(made_.cells.size());
            layer.cells[made_.cells.index_of(cell)] = known.index;
            layer.spread = bounds_round(std::array{box.corner(), box.corner() + box.size(),
                                                   layer.spread.corner(),
                                                   layer.spread.corner() + layer.spread.size()});
            if (!known.glow) return;
            add_light(*known.glow, made_.projection.centre(cell) + layer.shift,
                      std::max(-box.centre().y, 0.0F), lattice_.id_of(from.id, cell));
        });
    }

    void add_light(const Glow& glow, Vec at, std::optional<float> height, std::int64_t id) {
        // Below 0, where no entity's id is.
        const std::int64_t key = -1 - std::ssize(made_.lights);
        made_.lights.push_back({{key, made_.projection.to_plane(at), glow, height}, id});
    }

    void add_object(const tiled::TiledObject& object, MapPicture::Layer& layer) {
        if (!object.visible ||
            is_among(lower_case(object.type), {"spawn", "warp", "entrance", "trigger"})) {
            return;
        }
        const std::optional<Glow> glow = glow_in(object.properties);
        if (object.shape != tiled::Shape::tile) {
            const Vec middle = vec_from(lattice_.to_screen(object.position + (object.size * 0.5)));
            if (glow) add_light(*glow, middle + layer.shift, {}, object.id);
            return;
        }
        const auto& tileset = object.tile.tileset;
        const bool on_its_middle = lattice_.is_isometric() && !(tileset && tileset->is_aligned);
        const Vec anchor = on_its_middle ? Vec{0.5F, 1} : vec_from(object.anchor);
        const Vec size = vec_from(object.size);
        const Vec place = vec_from(lattice_.to_screen(object.position)) + layer.shift;
        const Vec corner = place - Vec{anchor.x * size.x, anchor.y * size.y} +
                           (tileset ? vec_from(tileset->offset) : Vec{});
        MapPicture::Tile tile = tile_in(object.tile, Rect::at(corner, size));
        tile.stamp.turn(place, static_cast<float>(std::fmod(object.rotation, 360)));
        tile.stamp.tint = layer.tint.faded(static_cast<float>(object.opacity));
        tile.bounds = tile.stamp.bounds();
        const float foot = tile.bounds.bottom() - (static_cast<float>(map_.tile_height) / 2);
        const Vec middle = tile.bounds.centre();
        if (glow) add_light(*glow, {middle.x, foot}, foot - middle.y, object.id);
        layer.objects.push_back({std::move(tile), object.id, foot});
    }

    struct Known {
        std::uint32_t index = 0;
        std::optional<Glow> glow{};
    };

    /// Tiled puts a tile's bottom left corner on that of its cell.
    const Known& know(std::uint32_t id) {
        const auto [entry, is_new] = known_.try_emplace(id);
        if (!is_new) return entry->second;
        const TileRef tile = map_.tilesets.locate(id);
        const Vec cell = cell_size();
        Vec size = !tile.tileset || tile.tileset->fits_grid ? cell : sprite_of(tile).size;
        if ((id & tiled::flipped_diagonally) != 0 && !is_hex(grid_.geometry())) {
            size = {size.y, size.x};
        }
        const Vec corner = Vec{-cell.x / 2, (cell.y / 2) - size.y} +
                           (tile.tileset ? vec_from(tile.tileset->offset) : Vec{});
        entry->second.index = static_cast<std::uint32_t>(made_.tiles.size());
        if (const auto* about = entry_of(tile)) entry->second.glow = glow_in(about->properties);
        made_.tiles.push_back(tile_in(tile, Rect::at(corner, size)));
        return entry->second;
    }

    MapPicture::Tile tile_in(const TileRef& from, const Rect& box) {
        MapPicture::Tile tile{Stamp::upright(sprite_of(from), box), box};
        const auto has = [&](std::uint32_t bit) { return (from.id & bit) != 0; };
        const bool on_hexes = is_hex(grid_.geometry());
        auto& corners = tile.stamp.corners;
        if (has(tiled::flipped_diagonally) && !on_hexes) std::swap(corners[1], corners[3]);
        for (Vec& corner : corners) {
            if (has(tiled::flipped_across)) corner.x = box.x + box.right() - corner.x;
            if (has(tiled::flipped_down)) corner.y = box.y + box.bottom() - corner.y;
        }
        if (on_hexes) {
            tile.stamp.turn(box.centre(), (has(tiled::flipped_diagonally) ? 60.0F : 0.0F) +
                                              (has(tiled::turned_120) ? 120.0F : 0.0F));
            tile.bounds = tile.stamp.bounds();
        }
        if (const auto* about = entry_of(from)) {
            Millis end{0};
            for (const tiled::TiledFrame& frame : about->frames) {
                end += frame.time;
                tile.frames.push_back({sprite_of({from.tileset, frame.tile}), end});
            }
        }
        return tile;
    }

    Sprite sprite_of(const TileRef& tile) {
        Sprites& sprites = art_.sprites();
        if (const auto* own = entry_of(tile); own != nullptr && !own->image.path.empty()) {
            const std::string& name = name_of(own->image);
            const Vec size = vec_from(own->size.x > 0 ? own->size : own->image.size);
            return noted(size.x > 0 ? sprites.cut(name, Rect::at(vec_from(own->corner), size))
                                    : sprites.image(name));
        }
        if (!tile.tileset || tile.tileset->image.path.empty()) {
            return sprites.placeholder(cell_size());
        }
        const tiled::TiledTileset& set = *tile.tileset;
        const std::string& name = name_of(set.image);
        const tiled::Pixels pitch = set.tile_size + tiled::Pixels{set.spacing, set.spacing};
        const double width = sprites.size_of(name).x - set.margin + set.spacing;
        const double columns = std::max(std::floor(width / std::max(pitch.x, 1.0)), 1.0);
        const double index = tile.id & tiled::tile_id_bits;
        const tiled::Pixels corner{set.margin + (std::fmod(index, columns) * pitch.x),
                                   set.margin + (std::floor(index / columns) * pitch.y)};
        return noted(sprites.cut(name, Rect::at(vec_from(corner), vec_from(set.tile_size))));
    }

    const std::string& name_of(const tiled::TiledImage& image) {
        const auto [entry, is_new] = names_.try_emplace(&image);
        if (is_new) entry->second = name_image_(image);
        return entry->second;
    }

    Sprite noted(const Sprite& sprite) {
        has_image_ = has_image_ || !sprite.placeholder;
        return sprite;
    }

    Vec cell_size() const {
        return {static_cast<float>(map_.tile_width), static_cast<float>(map_.tile_height)};
    }

    const tiled::TiledMap& map_;
    const tiled::Lattice& lattice_;
    const Grid& grid_;
    Art& art_;
    const NameImage& name_image_;
    MapPicture made_;
    std::map<std::uint32_t, Known> known_;
    std::map<const tiled::TiledImage*, std::string> names_;
    bool sorts_by_layer_ = false;
    bool past_standing_ = false;
    bool has_image_ = false;
};

}  // namespace

std::optional<MapPicture> picture_of(const tiled::TiledMap& map, const Grid& grid, Art& art,
                                     const NameImage& name_image) {
    const tiled::Lattice lattice{map};
    if (lattice.geometry() != grid.geometry() || lattice.width() != grid.width() ||
        lattice.height() != grid.height()) {
        return {};
    }
    return Painter{map, lattice, grid, art, name_image}.paint();
}

}  // namespace strake::game
