// Tiled's custom properties.
#pragma once

#include <string>

#include <strake/internal/tiled/document.hpp>

namespace strake::tiled {

/// A map of the owner's properties, or nil. A class becomes a map and a list a list, an object
/// reference its id, and a colour or a file text.
Value read_properties(const Document& document, const Node& owner);

/// A JSON value that states no type, such as a class's members.
Value read_untyped(const Document& document, const Node& node);

/// `base` with `over`'s entries on top. Either may be nil.
Value overlaid(View base, View over);

/// A scalar as Tiled shows it; a list or a map as JSON.
std::string as_written(View value);

}  // namespace strake::tiled
