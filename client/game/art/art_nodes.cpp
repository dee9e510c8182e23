#include "game/art/art_nodes.hpp"

#include <algorithm>

#include "game/art/text.hpp"

namespace strake::game::nodes {

void reject_key(const YamlNode& node, std::initializer_list<std::string_view> known) {
    const std::vector<std::string> names(known.begin(), known.end());
    reject(node, "unknown key '", node.key, "'", did_you_mean(node.key, names));
}

std::span<const YamlNode> entries(const YamlNode& node) {
    if (node.kind != Kind::map && node.kind != Kind::nil) reject(node, "expected a map");
    return node.children;
}

void check_keys(const YamlNode& node, std::initializer_list<std::string_view> known) {
    for (const YamlNode& entry : entries(node)) {
        if (std::ranges::find(known, entry.key) == known.end()) reject_key(entry, known);
    }
}

std::span<const YamlNode> one_or_more(const YamlNode& node) {
    if (node.kind != Kind::list) return {&node, 1};
    if (node.children.empty()) reject(node, "the list is empty");
    return node.children;
}

std::string text(const YamlNode& node) {
    if (node.kind == Kind::nil) return {};
    if (node.kind != Kind::text) reject(node, "expected a name or a path");
    return std::string{node.scalar.as_text()};
}

std::vector<std::string> paths(const YamlNode& node) {
    constexpr std::size_t max_paths = 64;
    if (node.children.size() > max_paths) reject(node, "more than ", max_paths, " files");
    std::vector<std::string> read;
    for (const YamlNode& item : one_or_more(node)) {
        if (read.emplace_back(text(item)).empty()) reject(item, "expected a path");
    }
    return read;
}

bool flag(const YamlNode& node) {
    if (node.kind != Kind::boolean) reject(node, "expected true or false");
    return node.scalar.as_bool();
}

float number(const YamlNode& node, float least, float most) {
    if (node.kind == Kind::integer || node.kind == Kind::real) {
        const double value = node.scalar.as_real();
        if (value >= least && value <= most) return static_cast<float>(value);
    }
    reject(node, "expected a number from ", least, " to ", most);
}

int whole(const YamlNode& node, float least, float most) {
    const float value = number(node, least, most);
    if (node.kind != Kind::integer) reject(node, "expected a whole number");
    return static_cast<int>(value);
}

Vec pair(const YamlNode& node, float least) {
    if (node.kind != Kind::list || node.children.size() != 2) reject(node, "expected [x, y]");
    return {number(node.children[0], least, max_length),
            number(node.children[1], least, max_length)};
}

Spread spread(const YamlNode& node, float least, float most) {
    const auto ends = one_or_more(node);
    const Spread read{number(ends.front(), least, most), number(ends.back(), least, most)};
    if (ends.size() > 2 || read.least > read.most)
        reject(node, "expected a number or [least, most]");
    return read;
}

Color color(const YamlNode& node) {
    const auto parsed = parse_color(node.kind == Kind::text ? node.scalar.as_text() : "");
    if (!parsed) reject(node, R"(expected a colour, such as gold or "#ffc880" with its quotes)");
    return *parsed;
}

Vec frame_size(const YamlNode& node) {
    if (node.kind == Kind::nil) return {};
    const Vec size = pair(node, 1);
    for (const YamlNode& side : node.children) whole(side, 1, max_length);
    return size;
}

Picture picture(const YamlNode& node) {
    if (node.kind == Kind::text) return {.image = text(node)};
    check_keys(node, {"image", "frame", "index"});
    Picture read;
    with(node, "image", [&](const YamlNode& value) { read.image = text(value); });
    with(node, "frame", [&](const YamlNode& value) { read.frame = frame_size(value); });
    with(node, "index", [&](const YamlNode& value) { read.index = whole(value, 0, 65'535); });
    if (read.image.empty()) reject(node, "'image' is missing");
    return read;
}

Cue cue(const YamlNode& node) {
    check_keys(node, {"animation", "particles", "sound", "every", "at"});
    Cue read;
    with(node, "animation", [&](const YamlNode& value) { read.animation = text(value); });
    with(node, "particles", [&](const YamlNode& value) { read.particles = text(value); });
    with(node, "sound", [&](const YamlNode& value) { read.sound = text(value); });
    with(node, "every",
         [&](const YamlNode& value) { read.every = Millis{whole(value, 20, max_millis)}; });
    with(node, "at", [&](const YamlNode& value) {
        read.at_target = text(value) == "target";
        if (!read.at_target && text(value) != "actor") reject(value, "expected actor or target");
    });
    return read;
}

}  // namespace strake::game::nodes
