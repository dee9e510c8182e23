// The file of migration rules. docs/migrations.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strake::persistence {

struct Rule {
    enum class Subject : std::uint8_t { prototype, property };

    Subject subject = Subject::prototype;
    std::string from;
    /// Empty for a removal.
    std::optional<std::string> to;
    /// Such as `rename_prototype a to b`. A world remembers its rules by this.
    std::string text;
};

/// In the order written; none if `path` is empty. Refuses with the place of the mistake.
std::vector<Rule> read_rules(const std::string& path);

}  // namespace strake::persistence
