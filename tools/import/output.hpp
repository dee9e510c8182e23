// The folder that an import writes.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace strake::importer {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

/// Refuses with `unwritable` unless the folder is absent or empty: an earlier import may have been
/// edited, and a server may keep its data there.
void check_unused(const std::filesystem::path& folder);

/// Writes all the files or none. Even after a crash, server.yaml is there only if the rest is.
void publish(const Files& files, const std::filesystem::path& folder);

}  // namespace strake::importer
