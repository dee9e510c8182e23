// What only drawing needs of Tiled's files. A value that is wrong counts as absent, so that no
// server refuses a map for its looks.
#pragma once

#include <strake/internal/tiled/map.hpp>

namespace strake::tiled {

/// The file that `link` names, which is relative to the document's own.
std::string linked_path(const Document& from, std::string_view link);

Value properties_or_nil(const Document& document, const Node& owner);
void read_looks(const Document& document, const Node& node, TiledTile& tile);
void read_looks(const Document& document, const Node& node, TiledTileset& tileset);
/// `group` may be null.
void read_looks(const Document& document, const Node& node, const TiledLayer* group,
                TiledLayer& layer);
/// Over what its template has said.
void read_looks(const Node& node, TiledObject& object);

}  // namespace strake::tiled
