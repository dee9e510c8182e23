// Unix sockets in deep folders.
#pragma once

#include <string>
#include <string_view>

#include <strake/files.hpp>

namespace strake {

/// A spelling of `folder/name` that fits a Unix socket address however deep the folder is.
/// It works while this object lives. Refuses with `unreadable` if the folder cannot be opened.
class SocketPath {
public:
    SocketPath(const std::string& folder, std::string_view name);
    const std::string& get() const { return path_; }

private:
    Descriptor folder_;
    std::string path_;
};

}  // namespace strake
