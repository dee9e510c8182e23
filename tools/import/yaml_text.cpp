#include "yaml_text.hpp"

#include <algorithm>
#include <vector>

#include <strake/text.hpp>
#include <strake/text_file.hpp>

namespace strake::importer {
namespace {

bool needs_no_quotes(std::string_view text) {
    const std::string word = lower_case(text);
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '/';
    };
    return !word.empty() && word.front() >= '_' && std::ranges::all_of(word, is_plain) &&
           word != "true" && word != "false" && word != "null";
}

}  // namespace

std::string yaml_of(View value) {
    std::vector<std::string> parts;
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) parts.push_back(yaml_of(item));
        return cat("[", join(parts, ", "), "]");
    }
    if (value.kind() == Kind::map) {
        for (const auto [key, item] : value.entries())
            parts.push_back(cat(yaml_of(key), ": ", yaml_of(item)));
        return cat("{", join(parts, ", "), "}");
    }
    const bool is_word = value.kind() == Kind::text && needs_no_quotes(value.as_text());
    return is_word ? std::string{value.as_text()} : to_json(value);
}

std::string yaml_line(std::size_t depth, View key, View value) {
    return cat(std::string(2 * depth, ' '), yaml_of(key), ": ", yaml_of(value), "\n");
}

}  // namespace strake::importer
