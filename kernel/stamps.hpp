// Tells that files have changed, without reading them.
#pragma once

#include <string>

namespace strake::kernel {

/// Changes whenever the file is rewritten or replaced. Empty if there is no file.
std::string file_stamp(const std::string& path);
/// Likewise for a file, or all files within a folder but hidden ones and `node_modules`.
std::string tree_stamp(const std::string& path);

}  // namespace strake::kernel
