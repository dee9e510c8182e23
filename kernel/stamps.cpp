#include "stamps.hpp"

#include <filesystem>

#include <sys/stat.h>

#include <strake/internal/file_names.hpp>
#include <strake/text.hpp>

namespace strake::kernel {

std::string file_stamp(const std::string& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return "";
    return cat(status.st_ino, " ", status.st_size, " ", status.st_mtim.tv_sec, " ",
               status.st_mtim.tv_nsec);
}

std::string tree_stamp(const std::string& path) {
    namespace fs = std::filesystem;
    // Also ends the walk of a folder that links to itself.
    constexpr std::size_t max_entries = 20'000;
    std::error_code failure;
    if (!fs::is_directory(path, failure)) return cat(",", file_stamp(path));
    fs::recursive_directory_iterator at{path,
                                        fs::directory_options::follow_directory_symlink |
                                            fs::directory_options::skip_permission_denied,
                                        failure};
    std::uint64_t sum = 0;
    for (std::size_t seen = 0; !failure && at != fs::end(at) && seen < max_entries; ++seen) {
        const std::string name = at->path().filename();
        if (is_clutter(name) || name == "node_modules") {
            at.disable_recursion_pending();
        } else if (at->is_regular_file(failure)) {
            sum += Name::hash_of(cat(at->path().native(), " ", file_stamp(at->path())));
        }
        at.increment(failure);
    }
    return cat(",", sum);
}

}  // namespace strake::kernel
