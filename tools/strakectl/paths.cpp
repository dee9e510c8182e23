#include "paths.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/internal/command_line.hpp>

namespace strake::ctl {

std::string with_home(std::string_view path) {
    if (path != "~" && !path.starts_with("~/")) return std::string{path};
    const char* home = ::secure_getenv("HOME");
    if (home == nullptr || *home != '/') refuse(bad_usage, "HOME does not say where ~ is");
    return cat(home, path.substr(1));
}

void expand_home(Value& args) {
    for (const std::string_view name : {"path", "source", "file", "folder", "config"}) {
        if (args[name].kind() == Kind::text) args.set(name, with_home(args[name].as_text()));
    }
}

void resolve_paths(Value& args) {
    expand_home(args);
    for (const std::string_view name : {"path", "source"}) {
        if (args[name].kind() != Kind::text) continue;
        const std::string path{args[name].as_text()};
        if (path.empty() || path.starts_with('/')) continue;
        // A source is a prototype's name or a file's, and a folder of that name is neither.
        const bool is_file =
            ::access(path.c_str(), F_OK) == 0 && ::access((path + "/").c_str(), F_OK) != 0;
        if (name == "source" && !is_file) continue;
        std::array<char, PATH_MAX> folder{};
        if (::getcwd(folder.data(), folder.size()) == nullptr) {
            refuse(bad_usage, "cannot resolve ", path, ": ", error_text(errno));
        }
        args.set(name, cat(folder.data(), "/", path));
    }
}

}  // namespace strake::ctl
