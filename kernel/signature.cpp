#include "signature.hpp"

#include <algorithm>

#include <strake/text.hpp>

namespace strake::kernel {
namespace {

bool is_same_or_wider_struct(std::string_view type, std::string_view old) {
    return is_same_or_wider_enum(type, old) ||
           (old.ends_with('}') && old.starts_with('{') &&
            type.starts_with(cat(old.substr(0, old.size() - 1), ",")));
}

}  // namespace

bool is_same_or_wider_enum(std::string_view type, std::string_view old) {
    constexpr std::string_view opening = "enum<";
    for (auto at = old.find(opening); at != std::string_view::npos; at = old.find(opening)) {
        const std::size_t end = old.find('>', at);
        if (end >= type.size() || !type.starts_with(old.substr(0, end))) return false;
        if (type[end] != '>' && type[end] != '|') return false;
        type.remove_prefix(std::min(type.find('>', end), type.size()));
        old.remove_prefix(end);
    }
    return type == old;
}

std::string Signature::describe() const {
    std::vector<std::string> parts;
    parts.reserve(params.size());
    for (const auto& [name, type] : params)
        parts.push_back(name.empty() ? type : cat(name, ": ", type));
    return cat("(", join(parts, ", "), ") -> ", result);
}

bool Signature::extends(const Signature& old) const {
    if (params.size() < old.params.size()) return false;
    for (std::size_t i = 0; i < params.size(); ++i) {
        const bool fits = i < old.params.size()
                              ? params[i].name == old.params[i].name &&
                                    is_same_or_wider_enum(params[i].type, old.params[i].type)
                              : params[i].is_optional();
        if (!fits) return false;
    }
    return is_same_or_wider_struct(result, old.result);
}

}  // namespace strake::kernel
