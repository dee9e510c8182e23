// What an operation, task or event takes and returns, and how that may change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace strake::kernel {

struct Parameter {
    std::string name;
    std::string type;

    bool is_optional() const { return type.ends_with('?'); }
};

struct Signature {
    std::string help;
    std::vector<Parameter> params;
    std::string result;
    std::uint32_t callers = 0;

    /// Such as "(id: entity, count: int?) -> entity".
    std::string describe() const;
    /// Anything admits the caller 0, which is a module.
    bool admits(std::uint32_t caller) const { return caller == 0 || (callers & caller) != 0; }
    /// Whether all that was written against `old` still works.
    bool extends(const Signature& old) const;
};

/// Whether `type` is `old`, but for members that its enums have gained at their ends.
bool is_same_or_wider_enum(std::string_view type, std::string_view old);

}  // namespace strake::kernel
