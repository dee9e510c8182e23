// Reading one look, with what it inherits and its states.
#include <algorithm>
#include <array>

#include "game/art/art_nodes.hpp"

namespace strake::game::nodes {
namespace {

constexpr std::size_t max_likes = 16;
constexpr std::size_t max_states = 32;
constexpr std::size_t max_frames = 256;
constexpr std::size_t max_named = 256;

std::vector<int> facings(const YamlNode& node) {
    constexpr std::array<std::string_view, 8> names{"up",   "up_right",  "right", "down_right",
                                                    "down", "down_left", "left",  "up_left"};
    std::vector<int> degrees;
    if (node.kind == Kind::nil || (node.kind == Kind::list && node.children.empty()))
        return degrees;
    for (const YamlNode& item : one_or_more(node)) {
        if (item.kind != Kind::text) {
            degrees.push_back(whole(item, 0, 359));
            continue;
        }
        const auto* const found = std::ranges::find(names, text(item));
        if (found == names.end())
            reject(item, "expected up, up_right, right and so on, or degrees");
        degrees.push_back(static_cast<int>(found - names.begin()) * 45);
    }
    if (degrees.size() > 64) reject(node, "more than 64 facings");
    return degrees;
}

void read_frames(const YamlNode& node, Animation& animation) {
    with(node, "frames", [&](const YamlNode& list) {
        if (list.children.size() > max_frames) reject(list, "more than ", max_frames, " frames");
        animation.frames.clear();
        for (const YamlNode& item : one_or_more(list)) {
            animation.frames.push_back(whole(item, 0, 65'535));
        }
    });
    with(node, "ms",
         [&](const YamlNode& value) { animation.step = Millis{whole(value, 1, max_millis)}; });
}

Animation animation(const YamlNode& node) {
    check_keys(node, {"frames", "ms", "loop"});
    const std::string& name = node.key;
    Animation read;
    read.loops = name != "attack" && name != "hurt" && name != "knocked_out" && name != "dead";
    read_frames(node, read);
    with(node, "loop", [&](const YamlNode& value) { read.loops = flag(value); });
    return read;
}

std::optional<Glow> light(const YamlNode& node) {
    if (node.kind == Kind::nil) return {};
    check_keys(node, {"radius", "color", "flicker"});
    Glow read;
    with(node, "radius", [&](const YamlNode& value) { read.radius = number(value, 0, 64); });
    with(node, "color", [&](const YamlNode& value) { read.color = color(value); });
    with(node, "flicker", [&](const YamlNode& value) { read.flicker = number(value, 0, 1); });
    return read;
}

template <class T>
void merge_named(const YamlNode& map, ByName<T>& into, T (*read)(const YamlNode&)) {
    for (const YamlNode& entry : entries(map)) into[entry.key] = read(entry);
    if (into.size() > max_named) reject(map, "more than ", max_named, " entries");
}

/// Sets the keys that looks and states share.
void overlay(const YamlNode& node, Look& look) {
    using Node = const YamlNode&;
    with(node, "image", [&](Node value) { look.images = paths(value); });
    with(node, "frame", [&](Node value) { look.frame = frame_size(value); });
    with(node, "anchor", [&](Node value) { look.anchor = pair(value, -max_length); });
    with(node, "facings", [&](Node value) { look.facings = facings(value); });
    with(node, "animations", [&](Node map) { merge_named(map, look.animations, animation); });
    if (node.find("frames") != nullptr || node.find("ms") != nullptr) {
        read_frames(node, look.animations["idle"]);
    }
    with(node, "icon", [&](Node value) {
        look.icon = value.kind == Kind::nil ? std::nullopt : std::optional{picture(value)};
    });
    with(node, "light", [&](Node value) { look.light = light(value); });
    with(node, "held", [&](Node value) { look.held = text(value); });
    with(node, "behind", [&](Node value) { look.behind = facings(value); });
    with(node, "particles", [&](Node value) { look.particles = text(value); });
    with(node, "flat", [&](Node value) { look.flat = flag(value); });
    with(node, "shadow", [&](Node value) { look.shadow = number(value, 0, max_length); });
    with(node, "seat", [&](Node value) { look.seat = number(value, -max_length, max_length); });
    with(node, "events", [&](Node map) { merge_named(map, look.events, cue); });
    with(node, "actions", [&](Node map) { merge_named(map, look.actions, cue); });
}

void check_look_keys(const YamlNode& node, bool is_state) {
    check_keys(node, {"image",
                      "frame",
                      "anchor",
                      "facings",
                      "animations",
                      "frames",
                      "ms",
                      "icon",
                      "light",
                      "held",
                      "behind",
                      "particles",
                      "flat",
                      "shadow",
                      "seat",
                      "events",
                      "actions",
                      is_state ? "when" : "like",
                      is_state ? "is" : "states",
                      is_state ? "reaches" : "like"});
}

LookState state(const YamlNode& node, const Look& base) {
    check_look_keys(node, true);
    LookState read{.name = node.key, .look = base};
    with(node, "when", [&](const YamlNode& value) { read.property = text(value); });
    with(node, "is", [&](const YamlNode& value) { read.is = value.to_value(); });
    with(node, "reaches", [&](const YamlNode& value) { read.reaches = text(value); });
    if (read.property.empty()) reject(node, "'when' is missing: name a property");
    overlay(node, read.look);
    return read;
}

/// The look, then the one that it is like, and so on.
std::vector<const YamlNode*> lineage(const YamlNode& node, const ByName<const YamlNode*>& all) {
    std::vector<const YamlNode*> line{&node};
    while (const YamlNode* like = line.back()->find("like")) {
        const auto parent = all.find(text(*like));
        if (parent == all.end()) reject(*like, "there is no look '", text(*like), "'");
        if (line.size() > max_likes) {
            reject(node, "'like' goes round in a circle, or through more than ", max_likes,
                   " looks");
        }
        line.push_back(parent->second);
    }
    return line;
}

}  // namespace

Look look(const YamlNode& node, const ByName<const YamlNode*>& all) {
    std::vector<const YamlNode*> line = lineage(node, all);
    std::ranges::reverse(line);
    Look read;
    read.name = node.key;
    const YamlNode* states = nullptr;
    for (const YamlNode* ancestor : line) {
        check_look_keys(*ancestor, false);
        overlay(*ancestor, read);
        with(*ancestor, "states", [&](const YamlNode& map) { states = &map; });
    }
    if (states == nullptr) return read;
    if (states->children.size() > max_states) reject(*states, "more than ", max_states, " states");
    const Look base = read;
    for (const YamlNode& entry : entries(*states)) read.states.push_back(state(entry, base));
    return read;
}

}  // namespace strake::game::nodes
