// The scripts' files as they were when they were read. Link strake::script_host.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <strake/internal/source_map.hpp>
#include <strake/value.hpp>

namespace strake::script_host {

/// What errors call the console's code.
inline constexpr std::string_view eval_file = "eval";

using Warn = std::function<void(std::string_view)>;

/// A map from each script's, JSON file's and source map's path within the folder to its bytes.
/// Refuses with `bad_scripts` or `unreadable`. Warns of a file that Notepad has given a further
/// `.txt`.
Value read_scripts(const std::string& folder, const Warn& warn);

class Sources {
public:
    /// `files` is from `read_scripts`.
    Sources(const std::string& folder, View files);

    /// The files that run without being required, in that order.
    std::vector<std::string> scripts() const;
    bool has(std::string_view path) const { return files_.contains(path); }
    /// As UTF-8 with LF. Refuses with `bad_scripts`.
    std::string text(std::string_view path) const;

    /// The file that `require(request)` means in the file `from`. Throws duktape::Mistake.
    std::string resolve(std::string_view from, std::string_view request) const;

    /// `file:line` as errors show it: that of the source, if the script has a source map.
    std::string place(std::string_view path, int line) const;

private:
    struct File {
        std::string shown;
        std::string bytes;
    };
    std::map<std::string, File, std::less<>> files_;
    std::map<std::string, SourceMap, std::less<>> maps_;
};

}  // namespace strake::script_host
