// Finds and reads content files.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <strake/yaml.hpp>

#include "problems.hpp"

namespace strake::content {

struct Source {
    /// What paths in the file are relative to.
    std::string folder;
    YamlNode root;
};

/// Each path is a file, or a folder that is searched at any depth for `.yaml` and `.yml` files in
/// name order, hidden ones aside. A file that is reached twice is read once.
std::vector<Source> read_sources(std::span<const std::string> paths, Problems& problems);

}  // namespace strake::content
