// The values in the files under `art/`. Each reader refuses with a message that starts with the
// node's file and line.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/failure.hpp>
#include <strake/yaml.hpp>

#include "game/art/description.hpp"

namespace strake::game::nodes {

/// The longest length, in pixels, and the longest time.
inline constexpr float max_length = 4096;
inline constexpr float max_millis = 600'000;

template <class... Pieces>
[[noreturn]] void reject(const YamlNode& node, const Pieces&... message) {
    refuse("bad_art", node.place, ": ", message...);
}

[[noreturn]] void reject_key(const YamlNode& node, std::initializer_list<std::string_view> known);
/// Of a map; nil has none.
std::span<const YamlNode> entries(const YamlNode& node);
void check_keys(const YamlNode& node, std::initializer_list<std::string_view> known);
/// Of a list that is not empty, or else the node alone.
std::span<const YamlNode> one_or_more(const YamlNode& node);

/// Nil is empty.
std::string text(const YamlNode& node);
/// One or more, none of them empty.
std::vector<std::string> paths(const YamlNode& node);
bool flag(const YamlNode& node);
float number(const YamlNode& node, float least, float most);
int whole(const YamlNode& node, float least, float most);
Vec pair(const YamlNode& node, float least);
Spread spread(const YamlNode& node, float least, float most);
Color color(const YamlNode& node);
Vec frame_size(const YamlNode& node);
Picture picture(const YamlNode& node);
Cue cue(const YamlNode& node);

/// Calls `read` with the map's entry, if it has one.
template <class Read>
void with(const YamlNode& map, std::string_view key, Read read) {
    if (const YamlNode* node = map.find(key)) read(*node);
}

/// `all` is every look by name, for `like`.
Look look(const YamlNode& node, const ByName<const YamlNode*>& all);

}  // namespace strake::game::nodes
