#include "game/art/description.hpp"

#include <algorithm>
#include <deque>

#include <strake/internal/file_names.hpp>

#include "game/art/art_nodes.hpp"

namespace strake::game {
namespace {

ParticleEffect read_particles(const YamlNode& node) {
    using namespace nodes;
    using Node = const YamlNode&;
    check_keys(node, {"count", "life", "speed", "angle", "gravity", "offset", "scatter", "size",
                      "colors", "soft", "picture", "additive"});
    ParticleEffect read;
    with(node, "count", [&](Node value) { read.count = whole(value, 1, 256); });
    with(node, "life", [&](Node value) { read.life = spread(value, 1, max_millis); });
    with(node, "speed", [&](Node value) { read.speed = spread(value, 0, max_length); });
    with(node, "angle", [&](Node value) { read.angle = spread(value, -720, 720); });
    with(node, "gravity",
         [&](Node value) { read.gravity = number(value, -max_length, max_length); });
    with(node, "offset", [&](Node value) { read.offset = pair(value, -max_length); });
    with(node, "scatter", [&](Node value) { read.scatter = pair(value, 0); });
    with(node, "size", [&](Node list) {
        read.sizes.clear();
        for (Node item : one_or_more(list)) read.sizes.push_back(number(item, 0, max_length));
    });
    with(node, "colors", [&](Node list) {
        read.colors.clear();
        for (Node item : one_or_more(list)) read.colors.push_back(color(item));
    });
    with(node, "soft", [&](Node value) { read.soft = flag(value); });
    with(node, "picture", [&](Node value) { read.picture = picture(value); });
    with(node, "additive", [&](Node value) { read.additive = flag(value); });
    return read;
}

SoundEffect read_sound(const YamlNode& node) {
    using namespace nodes;
    SoundEffect read;
    const auto read_files = [&](const YamlNode& list) { read.files = paths(list); };
    if (node.kind == Kind::text || node.kind == Kind::list) {
        read_files(node);
        return read;
    }
    check_keys(node, {"files", "volume", "range"});
    with(node, "files", read_files);
    with(node, "volume", [&](const YamlNode& value) { read.volume = number(value, 0, 1); });
    with(node, "range", [&](const YamlNode& value) { read.range = number(value, 1, 10'000); });
    if (read.files.empty()) reject(node, "'files' is missing");
    return read;
}

class DescriptionReader {
public:
    explicit DescriptionReader(Warnings& warnings) : warnings_(warnings) {}

    void add_file(const GameFiles& files, const std::string& path) {
        attempt([&] {
            const auto bytes = files.read(path);
            if (!bytes) refuse("bad_art", files.why_unread(path, "file"));
            const SalvagedYaml& file = documents_.emplace_back(salvage_yaml(*bytes, path));
            for (const std::string& error : file.errors) warnings_.warn(error);
            for (const YamlNode& section : nodes::entries(file.root)) {
                attempt([&] { add_section(section); });
            }
        });
    }

    Description finish() {
        const Section& looks = sections_["looks"];
        read_all(looks, made_.looks,
                 [&](const YamlNode& node) { return nodes::look(node, looks); });
        read_all(sections_["particles"], made_.particles, read_particles, {.count = 0});
        read_all(sections_["sounds"], made_.sounds, read_sound);
        read_all(sections_["events"], made_.events, nodes::cue);
        read_all(sections_["actions"], made_.actions, nodes::cue);
        ByName<std::string> fonts;
        read_all(sections_["font"], fonts, nodes::text);
        made_.font = fonts["regular"];
        made_.bold_font = fonts["bold"];
        ByName<std::string> login;
        read_all(sections_["login"], login, nodes::text);
        made_.login = {login["title"], login["tagline"], login["picture"]};
        return std::move(made_);
    }

private:
    using Section = ByName<const YamlNode*>;

    template <class Body>
    void attempt(const Body& body) {
        try {
            body();
        } catch (const Refusal& refusal) {
            warnings_.warn(refusal.what());
        }
    }

    void add_section(const YamlNode& section) {
        const std::initializer_list<std::string_view> known{
            "looks", "particles", "sounds", "events", "actions", "font", "login"};
        if (std::ranges::find(known, section.key) == known.end()) nodes::reject_key(section, known);
        if (section.key == "font") nodes::check_keys(section, {"regular", "bold"});
        if (section.key == "login") nodes::check_keys(section, {"title", "tagline", "picture"});
        for (const YamlNode& entry : nodes::entries(section)) {
            const auto [first, is_new] = sections_[section.key].emplace(entry.key, &entry);
            if (is_new) continue;
            warnings_.warn(
                cat(entry.place, ": '", entry.key, "' is already given at ", first->second->place));
        }
    }

    template <class T, class Read>
    void read_all(const Section& section, ByName<T>& into, const Read& read, const T& blank = {}) {
        for (const auto& entry : section) {
            T& value = into[entry.first] = blank;
            attempt([&] { value = read(*entry.second); });
        }
    }

    Warnings& warnings_;
    std::deque<SalvagedYaml> documents_;
    ByName<Section> sections_;
    Description made_;
};

}  // namespace

Description read_description(const GameFiles& files, Warnings& warnings) {
    DescriptionReader reader{warnings};
    for (const std::string& path : files.list("art", "")) {
        if (has_ending(path, ".yaml") || has_ending(path, ".yml")) reader.add_file(files, path);
    }
    return reader.finish();
}

}  // namespace strake::game
