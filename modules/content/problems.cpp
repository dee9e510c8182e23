#include "problems.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace strake::content {
namespace {

constexpr std::size_t max_listed_problems = 1000;
constexpr std::size_t max_hinted_problems = 100;
constexpr std::size_t max_listed_choices = 16;

/// File, line and column.
std::tuple<std::string_view, int, int> position_of(std::string_view problem) {
    std::string_view place = problem.substr(0, problem.find(": "));
    const auto take_number = [&] {
        int number = 0;
        const std::size_t colon = place.rfind(':');
        if (colon == std::string_view::npos) return number;
        std::from_chars(place.data() + colon + 1, place.data() + place.size(), number);
        place = place.substr(0, colon);
        return number;
    };
    const int column = take_number();
    const int line = take_number();
    return {place, line, column};
}

}  // namespace

void Problems::add_placed(std::string_view line) {
    if (++count_ <= max_listed_problems) lines_.push_back(printable(line));
}

bool Problems::wants_hints() const {
    return count_ < max_hinted_problems;
}

std::string Problems::nearest(std::string_view given, std::span<const std::string> known) const {
    return wants_hints() ? did_you_mean(given, known) : "";
}

std::string Problems::choices(std::string_view given, std::span<const std::string> known) const {
    std::string hint = nearest(given, known);
    if (!hint.empty() || known.empty() || known.size() > max_listed_choices) return hint;
    return cat("; the choices are ", join(known, ", "));
}

void Problems::allow_only(const YamlNode& map, std::string_view what,
                          std::span<const std::string> keys) {
    for (const YamlNode& entry : map.children) {
        if (std::ranges::find(keys, entry.key) != keys.end()) continue;
        add(entry.place, "unknown key '", entry.key, "' in '", what, "'", choices(entry.key, keys));
    }
}

bool Problems::expect_map(const YamlNode& node, std::string_view of) {
    if (node.kind == Kind::map || node.kind == Kind::nil) return true;
    add(node.place, "'", node.key, "' takes a map ", of, ", not ", name_of(node.kind));
    return false;
}

void Problems::report() {
    if (count_ == 0) return;
    if (count_ == 1) refuse("bad_content", lines_.front());
    std::ranges::stable_sort(lines_, {}, position_of);
    refuse("bad_content", count_, " errors in content",
           count_ > lines_.size() ? cat(", of which ", lines_.size(), " are") : "", ":\n",
           join(lines_, "\n"));
}

}  // namespace strake::content
