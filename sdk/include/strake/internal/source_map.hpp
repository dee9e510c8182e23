// Leads from a line of compiled JavaScript back to its source. Link strake::source_map.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace strake {

class SourceMap {
public:
    /// `map` is the text of `script`.map, in version 3. One that is empty or makes no sense leads
    /// nowhere, since it only serves messages.
    SourceMap(std::string script, std::string_view map);

    /// `file:line` of the first thing on that line of the script, or else the script's own. Lines
    /// count from 1, and a source's path starts from wherever the script's does.
    std::string place(int line) const;

private:
    struct Origin {
        std::size_t source = 0;
        /// 0 if there is none.
        std::size_t line = 0;
    };

    void read_mappings(std::string_view mappings);

    std::string script_;
    std::vector<std::string> sources_;
    std::vector<Origin> origins_;
};

}  // namespace strake
