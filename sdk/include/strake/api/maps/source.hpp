// How a client finds the file from which to draw its map. No path goes over the wire.
#pragma once

#include <strake/api/intent.hpp>
#include <strake/api/maps/instances.hpp>

namespace strake::maps {

struct Source {
    /// Which grid it is about; a map's may change between two calls.
    Resource grid;
    /// The file's name without folder and ending.
    std::string name;
    static constexpr auto fields =
        std::tuple{Field{"grid", &Source::grid}, Field{"name", &Source::name}};
};

inline constexpr Operation<Source(Actor)> source{
    "maps.source",
    {{"actor"}, "The name of the file of the map that you are on", players::and_spectators}};

/// A file in the server's data folder that holds the absolute path of the grid's map file, for a
/// client on the same machine.
inline std::string source_note(std::string_view data_folder, const Resource& of) {
    return cat(data_folder, "/map_sources/", to_hex(of.hash));
}

}  // namespace strake::maps
