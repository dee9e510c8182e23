#include "paths.hpp"

#include <cstdlib>

#include <unistd.h>

namespace support {

std::string source_path(const std::string& relative) {
    return SOURCE_FOLDER "/" + relative;
}

std::string build_path(const std::string& relative) {
    return BUILD_FOLDER "/" + relative;
}

std::string shared_data(const std::string& relative) {
    const char* chosen = ::secure_getenv("STRAKE_TEST_DATA");
    const std::string folder = chosen != nullptr ? chosen : source_path("../shared/data");
    const std::string path = folder + "/" + relative;
    return ::access(path.c_str(), R_OK) == 0 ? path : "";
}

}  // namespace support
