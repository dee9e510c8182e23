// The folder in which a server keeps everything, and which no second server may share.
#pragma once

#include <string>

#include <strake/files.hpp>

namespace strake::kernel {

class DataFolder {
public:
    /// Makes it, private, if need be, and locks it. Refuses with the cause.
    explicit DataFolder(const std::string& path);

    /// Where the copies of module files go. Those of an earlier run have been removed.
    const std::string& images() const { return images_; }

private:
    Descriptor lock_;
    std::string images_;
};

}  // namespace strake::kernel
