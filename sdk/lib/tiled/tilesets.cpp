#include <algorithm>
#include <cerrno>

#include <unistd.h>

#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/internal/tiled/limits.hpp>
#include <strake/internal/tiled/properties.hpp>
#include <strake/internal/tiled/tilesets.hpp>
#include <strake/text_file.hpp>

#include "looks.hpp"

namespace strake::tiled {
namespace {

Pixels anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return TiledTileset{}.anchor;
    Pixels anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

std::shared_ptr<const TiledTileset> read_tileset(const Document& document, const Node& node) {
    auto tileset = std::make_shared<TiledTileset>();
    tileset->tile_size = {document.real(node, "tilewidth", 0),
                          document.real(node, "tileheight", 0)};
    tileset->anchor = anchor_of(node["objectalignment"]);
    read_looks(document, node, *tileset);
    // Before version 1.2, JSON had objects whose keys were the tiles' ids.
    const auto tile_for = [&](const Node& entry) -> TiledTile& {
        const Node key{"id", Kind::text, entry.offset, entry.name};
        const Node* id = entry.find("id");
        const bool is_keyed = !document.is_xml() && !entry.name.empty();
        const auto number =
            document.integer(is_keyed || id == nullptr ? key : *id, 0, tile_id_bits);
        return tileset->tiles[static_cast<std::uint32_t>(number)];
    };
    for (const Node* tile : node.all("tiles", "tile")) {
        const Node* shapes = tile->find("objectgroup");
        TiledTile& entry = tile_for(*tile);
        entry = {std::string{class_of(*tile)}, read_properties(document, *tile),
                 shapes != nullptr && !shapes->all("objects", "object").empty()};
        read_looks(document, *tile, entry);
    }
    if (const Node* old_style = node.find("tileproperties")) {
        for (const Node& entry : old_style->children) {
            if (entry.kind == Kind::map) tile_for(entry).properties = read_untyped(document, entry);
        }
    }
    return tileset;
}

}  // namespace

std::string_view class_of(const Node& node) {
    return node["type"].empty() ? node["class"] : node["type"];
}

std::pair<const TiledTileset*, const TiledTile*> Tilesets::find(std::uint32_t tile) const {
    const std::uint32_t id = tile & tile_id_bits;
    auto owner = by_first_id.upper_bound(id);
    if (owner == by_first_id.begin()) return {};
    const auto& [first, tileset] = *--owner;
    if (!tileset) return {};
    const auto found = tileset->tiles.find(id - first);
    return {tileset.get(), found != tileset->tiles.end() ? &found->second : nullptr};
}

TileRef Tilesets::locate(std::uint32_t tile) const {
    auto owner = by_first_id.upper_bound(tile & tile_id_bits);
    if (owner == by_first_id.begin()) return {};
    const auto& [first, tileset] = *--owner;
    return {tileset, tile - first};
}

std::optional<std::string> read_from_disk(const std::string& path) {
    if (::access(path.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
    return read_file(path, max_bytes);
}

Tilesets Links::tilesets_of(const Document& document, const Node& owner) {
    Tilesets all;
    for (const Node* node : owner.all("tilesets", "tileset")) {
        const auto first = static_cast<std::uint32_t>(document.integer(*node, "firstgid", 1));
        const Node* link = node->find("source");
        all.by_first_id[first] =
            link != nullptr ? tileset_at(document, *link) : read_tileset(document, *node);
    }
    return all;
}

std::shared_ptr<const TiledTileset> Links::tileset_at(const Document& document, const Node& link) {
    // Tiled's own built-in tilesets, such as that of automapping, are no files.
    if (link.text.starts_with(":/") || link.text.starts_with("qrc:")) return nullptr;
    const std::string path = linked_path(document, link.text);
    const auto [entry, is_new] = tilesets_.try_emplace(path);
    if (!is_new) return entry->second;
    if (const auto file = open(document, link, path)) {
        const Node& root = file->root("tileset");
        if (const Node* further = root.find("source")) {
            file->fail(further->offset, "a tileset's file may not refer to another");
        }
        entry->second = read_tileset(*file, root);
    }
    return entry->second;
}

const TiledTemplate* Links::template_at(const Document& document, const Node& link) {
    const std::string path = linked_path(document, link.text);
    const auto [entry, is_new] = templates_.try_emplace(path);
    TiledTemplate& found = entry->second;
    if (is_new) found.document = open(document, link, path);
    if (!found.document) return nullptr;
    if (is_new) {
        const Node& root = found.document->root("template");
        found.object = root.find("object");
        if (found.object == nullptr) found.document->fail(root.offset, "it holds no object");
        if (const Node* further = found.object->find("template")) {
            found.document->fail(further->offset, "a template may not itself use a template");
        }
        found.tilesets = tilesets_of(*found.document, root);
    }
    return &found;
}

std::shared_ptr<const Document> Links::open(const Document& from, const Node& link,
                                            const std::string& path) {
    if (tilesets_.size() + templates_.size() > max_linked_files) {
        from.fail(link.offset, cat("the map is beyond the limit of ", max_linked_files,
                                   " tileset and template files"));
    }
    std::optional<std::string> found;
    try {
        found = read_(path);
    } catch (const Refusal& cause) {
        from.fail(link.offset, cause.what());
    }
    if (!found) {
        missing_.push_back(cat(from.place(link.offset), ": the ",
                               link.name == "source" ? "tileset " : "template ", path,
                               " does not exist", hint_on_absent(path)));
        return nullptr;
    }
    const std::string& bytes = *found;
    if (bytes.size() > bytes_left_) {
        from.fail(link.offset,
                  cat("with its tilesets and templates, the map is beyond the limit of ", max_bytes,
                      " bytes"));
    }
    bytes_left_ -= bytes.size();
    return std::make_shared<Document>(path, decode_text(bytes, path, "bad_map"));
}

}  // namespace strake::tiled
