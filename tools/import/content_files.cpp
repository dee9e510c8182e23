#include "content_files.hpp"

#include <algorithm>
#include <span>

#include <strake/text_file.hpp>

#include "traits.hpp"
#include "yaml_text.hpp"

namespace strake::importer {
namespace {

/// Well below what `content` reads, and quick to open in an editor.
constexpr std::size_t bytes_per_file = std::size_t{512} << 10U;
/// The limits of `content` and `maps`.
constexpr std::size_t max_text_bytes = 16'384;
constexpr std::size_t max_text_key_bytes = 200;
constexpr std::int64_t max_body = 8;

/// STEM.yaml, then STEM_2.yaml and so on, each starting with the same header.
class Volumes {
public:
    Volumes(Files& files, std::string stem, std::string header = "")
        : files_(files), stem_(std::move(stem)), header_(std::move(header)) {}

    void add(std::string_view block) {
        if (open_ == nullptr || open_->size() > bytes_per_file) {
            ++count_;
            open_ = &files_[cat("content/", stem_, count_ > 1 ? cat("_", count_) : "", ".yaml")];
            *open_ = header_;
        }
        *open_ += block;
    }

private:
    Files& files_;
    std::string stem_;
    std::string header_;
    std::string* open_ = nullptr;
    std::size_t count_ = 0;
};

/// Empty if it cannot be one.
std::string tag_for(std::string_view language) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> usual{
        {{"engl", "en"}, {"russ", "ru"}, {"germ", "de"}, {"fren", "fr"}, {"span", "es"}}};
    std::string tag = lower_case(language);
    for (const auto& [fonline, standard] : usual) {
        if (tag == fonline) return std::string{standard};
    }
    constexpr std::size_t longest = 8;
    const bool is_word = tag.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return is_word && tag.size() <= longest ? tag : "";
}

class ContentWriter {
public:
    ContentWriter(Files& files, const Game& game, const GameProperties& properties, Report& report)
        : files_(files), game_(game), properties_(properties), report_(report) {}

    std::string write(const std::vector<Scene>& scenes) {
        for (const Sort sort : all_sorts) {
            for (const auto& entry : game_.all(sort)) collect_texts(entry.second);
        }
        language_ = texts_.empty() || texts_.contains("en") ? "en" : texts_.begin()->first;
        for (const Scene& scene : scenes) map_files_[scene.map] = "../maps/" + scene.file;
        write_added_critters(scenes);
        for (const Sort sort : all_sorts) {
            Volumes volumes{files_, cat(type_of(sort), "s")};
            for (const auto& entry : game_.all(sort)) volumes.add(block_of(entry.second));
        }
        Volumes declared{files_, "properties", "content.properties:\n"};
        const Value declarations = properties_.declarations();
        for (const auto [name, declaration] : declarations.entries()) {
            declared.add(yaml_line(1, name, declaration));
        }
        for (const auto& [tag, texts] : texts_) {
            Volumes pack{files_, "texts/" + tag, cat("content.texts:\n  ", yaml_of(tag), ":\n")};
            for (const auto& [key, text] : texts) pack.add(yaml_line(2, key, text));
        }
        return language_;
    }

private:
    void collect_texts(const Prototype& prototype) {
        for (const auto& [key, entry] : prototype.resolved) {
            if (!key.starts_with("$Text ")) continue;
            const std::vector<std::string> words = words_of(key);
            const std::string tag = tag_for(words.at(1));
            const std::string part = join(std::span{words}.subspan(2), ".");
            const std::string name = cat(prototype.name, ".", part.empty() ? "name" : part);
            if (tag.empty() || name.size() > max_text_key_bytes ||
                entry->text.size() > max_text_bytes) {
                report_.note(Topic::unread, entry->place,
                             cat("the text '", key, "' is too long or in no language"));
            } else {
                texts_[tag][name] = unquoted(entry->text);
            }
        }
    }

    void write_added_critters(const std::vector<Scene>& scenes) {
        Value slots = Value::map();
        for (const Scene& scene : scenes) {
            for (const std::string& slot : scene.slots) slots.set(slot, "owner");
        }
        for (const char* shown : {"main", "armor"}) slots.set(shown, "public");
        files_["content/players.yaml"] = cat(
            game_.base_critter(), ":\n  type: critter\n  maps.blocks_walking: true\n",
            "  maps.obstacle: critter\n", yaml_line(1, "items.slots", slots), "\n", game_.player(),
            ":\n  inherits: ", game_.base_critter(), "\n  critters.name: Player\n");
    }

    /// The values of Strake's own properties that the prototype must end up with.
    Value behaviour_of(const Prototype& prototype) {
        if (prototype.sort == Sort::item)
            return Traits{prototype, nullptr, report_}.item_behaviour();
        if (prototype.sort == Sort::map)
            return Value::map({{"maps.grid", map_files_.at(&prototype)}});
        if (prototype.sort == Sort::location) {
            Value maps = Value::list();
            for (const Prototype* map : maps_of(game_, prototype)) maps.push(map->name);
            return Value::map({{"maps.maps", maps}});
        }
        const std::int64_t body = Traits{prototype, nullptr, report_}.integer("Multihex", 0);
        Value values = Value::map({{"maps.body", std::clamp<std::int64_t>(body, 0, max_body)}});
        if (values["maps.body"] != body) {
            report_.note(Topic::unread, prototype.section.place,
                         cat("Multihex ", body, " is cut to 0 to ", max_body));
        }
        if (const auto pack = texts_.find(language_); pack != texts_.end()) {
            const auto name = pack->second.find(prototype.name + ".name");
            if (name != pack->second.end()) values.set("critters.name", name->second);
        }
        return values;
    }

    struct Behaviour {
        /// What must be written, and that over what is inherited.
        Value own = Value::map();
        Value whole = Value::map();
    };

    /// One FOnline key may bear on several of Strake's, so heirs are compared with their parents.
    const Behaviour& settled(const Prototype& prototype) {
        if (const auto known = settled_.find(&prototype); known != settled_.end())
            return known->second;
        Behaviour behaviour;
        for (const Prototype* parent : prototype.parents) {
            for (const auto [name, value] : settled(*parent).whole.entries())
                behaviour.whole.set(name, value);
        }
        const Value wanted = behaviour_of(prototype);
        for (const auto [name, value] : wanted.entries()) {
            const View inherited = behaviour.whole.find(name);
            const bool is_default =
                value == false || value == 0 || (name == "maps.obstacle" && value == "solid");
            if (inherited.is_nil() ? is_default : inherited == value) continue;
            behaviour.own.set(name, value);
            behaviour.whole.set(name, value);
        }
        return settled_[&prototype] = std::move(behaviour);
    }

    std::string block_of(const Prototype& prototype) {
        Value parents = Value::list();
        for (const Prototype* parent : prototype.parents) parents.push(parent->name);
        if (parents.size() == 0 && prototype.sort == Sort::critter)
            parents.push(game_.base_critter());
        std::string block = yaml_of(prototype.name) + ":\n";
        if (parents.size() == 0) {
            block += yaml_line(1, "type", type_of(prototype.sort));
        } else {
            block += yaml_line(1, "inherits", parents.size() == 1 ? parents.at(0) : View{parents});
        }
        const Value carried = properties_.values_of(prototype.section.entries);
        for (const View values : {View{settled(prototype).own}, View{carried}}) {
            for (const auto [name, value] : values.entries()) block += yaml_line(1, name, value);
        }
        return block + "\n";
    }

    Files& files_;
    const Game& game_;
    const GameProperties& properties_;
    Report& report_;
    std::map<std::string, std::map<std::string, std::string>> texts_;
    std::string language_;
    std::map<const Prototype*, std::string> map_files_;
    std::map<const Prototype*, Behaviour> settled_;
};

}  // namespace

std::vector<const Prototype*> maps_of(const Game& game, const Prototype& location) {
    std::vector<const Prototype*> maps;
    const auto listed = location.resolved.find("MapProtos");
    if (listed == location.resolved.end()) return maps;
    for (const std::string& name : words_of(listed->second->text)) {
        const Prototype* map = game.find(Sort::map, name);
        if (map != nullptr && std::ranges::count(maps, map) == 0) maps.push_back(map);
    }
    return maps;
}

std::string add_content_files(Files& files, const Game& game, const GameProperties& properties,
                              const std::vector<Scene>& scenes, Report& report) {
    return ContentWriter{files, game, properties, report}.write(scenes);
}

}  // namespace strake::importer
