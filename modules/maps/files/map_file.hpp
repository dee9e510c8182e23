// Reads a map file of any supported format. Link map_files.
#pragma once

#include <string>

#include "conventions.hpp"
#include "map_data.hpp"

namespace strake::map_files {

/// Does I/O, so call it from a task. Refuses with `unreadable` or `bad_map`, naming the file.
MapData read_map_file(const std::string& path, const Conventions& conventions);

}  // namespace strake::map_files
