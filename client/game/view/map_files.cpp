#include "game/view/map_files.hpp"

#include <filesystem>
#include <utility>

#include <strake/internal/tiled/limits.hpp>
#include <strake/internal/tiled/map.hpp>
#include <strake/text_file.hpp>

namespace strake::game {
namespace {

std::string normal_path(const std::string& path) {
    return std::filesystem::path{path}.lexically_normal().string();
}

/// A plain grid is neither XML nor JSON.
bool may_be_tiled(std::string_view text) {
    return trimmed(text).starts_with('<') || trimmed(text).starts_with('{');
}

}  // namespace

MapFiles::MapFiles(Art& art, Frontend& frontend, std::string data_folder)
    : art_(art), frontend_(frontend), data_folder_(std::move(data_folder)) {}

MapPicture MapFiles::load(const maps::Source& source, const Grid& grid) {
    if (std::exchange(generation_, art_.generation()) != art_.generation()) provided_.clear();
    std::optional<MapPicture> found;
    if (!data_folder_.empty()) {
        const auto path = bytes_of(maps::source_note(data_folder_, source.grid), true);
        if (path) found = read(*path, true, grid);
    }
    for (const std::string_view ending : {".tmx", ".tmj", ".json"}) {
        if (found || source.name.empty()) break;
        for (const std::string& path : art_.files().list("", cat(source.name, ending))) {
            if (found || std::filesystem::path{path}.stem() != source.name) continue;
            found = read(path, false, grid);
        }
    }
    if (found && !found->layers.empty()) return std::move(*found);
    MapPicture plain = found ? std::move(*found) : MapPicture{};
    if (!found) plain.projection = Projection{grid.geometry()};
    plain.cells = CellRange::of_size(grid.width(), grid.height());
    return plain;
}

std::optional<std::string> MapFiles::bytes_of(const std::string& path, bool is_local) const {
    if (!is_local) return art_.files().read(normal_path(path));
    try {
        return tiled::read_from_disk(path);
    } catch (const Refusal& cause) {
        art_.warnings().warn(cause.what());
        return {};
    }
}

std::optional<MapPicture> MapFiles::read(const std::string& path, bool is_local, const Grid& grid) {
    const std::optional<std::string> bytes = bytes_of(path, is_local);
    if (!bytes) return {};
    try {
        std::string text = decode_text(*bytes, path, "bad_map");
        if (!may_be_tiled(text)) return {};
        const tiled::Document document{path, std::move(text)};
        const tiled::TiledMap map =
            tiled::read_tiled(document, tiled::max_bytes - bytes->size(),
                              [&](const std::string& link) { return bytes_of(link, is_local); });
        for (const std::string& line : map.missing) art_.warnings().warn(line);
        auto picture = picture_of(map, grid, art_, [&](const tiled::TiledImage& image) {
            return provide(image, is_local);
        });
        if (!picture) art_.warnings().warn(cat(path, ": its grid is not that of the server's map"));
        return picture;
    } catch (const Refusal& cause) {
        art_.warnings().warn(cause.what());
        return {};
    }
}

std::string MapFiles::provide(const tiled::TiledImage& image, bool is_local) {
    std::string path = normal_path(image.path);
    if (!is_local && !image.transparent) return path;
    const std::optional<std::string> bytes = bytes_of(image.path, is_local);
    if (!bytes) return path;
    std::string name = image.transparent ? cat(path, " without ", *image.transparent) : path;
    const std::size_t hash = std::hash<std::string>{}(*bytes);
    if (std::exchange(provided_[name], hash) == hash) return name;
    std::optional<Image> keyed = image.transparent ? frontend_.decode_image(*bytes) : std::nullopt;
    if (keyed) {
        std::ranges::replace(keyed->pixels, Color::rgb(*image.transparent), Color{0, 0, 0, 0});
        art_.sprites().provide(name, std::move(*keyed));
    } else {
        art_.sprites().provide(name, *bytes);
    }
    return name;
}

}  // namespace strake::game
