// A whole import, but for writing its files.
#pragma once

#include "output.hpp"

namespace strake::importer {

struct Conversion {
    Files files;
    /// For the user: the start of what was left out, and how much was imported.
    std::string summary;
};

/// Reads the FOnline game below `root`. Refuses with `bad_game`.
Conversion convert(const std::filesystem::path& root);

}  // namespace strake::importer
