// Finds the file from which to draw a map.
#pragma once

#include <map>
#include <string>

#include <strake/api/maps/source.hpp>

#include "game/view/map_picture.hpp"

namespace strake::game {

class MapFiles {
public:
    /// `data_folder` is that of a server on this machine, or empty.
    MapFiles(Art& art, Frontend& frontend, std::string data_folder);

    /// From the very file that a local server read, or else from the first of that name and shape
    /// among the game's files. With neither, the picture has no layers. What is wrong with a file
    /// is a warning.
    MapPicture load(const maps::Source& source, const Grid& grid);

private:
    std::optional<MapPicture> read(const std::string& path, bool is_local, const Grid& grid);
    std::optional<std::string> bytes_of(const std::string& path, bool is_local) const;
    std::string provide(const tiled::TiledImage& image, bool is_local);

    Art& art_;
    Frontend& frontend_;
    std::string data_folder_;
    /// A hash of each image that the sprites of this generation were given.
    std::map<std::string, std::size_t> provided_;
    std::uint64_t generation_ = 0;
};

}  // namespace strake::game
