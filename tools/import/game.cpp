#include "game.hpp"

#include <algorithm>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/text_file.hpp>

namespace strake::importer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_game_bytes = std::size_t{256} << 20U;
constexpr std::size_t max_files = 200'000;
constexpr std::size_t max_generations = 60;
constexpr std::size_t max_name_bytes = 120;

constexpr std::array<std::string_view, 4> section_names{"ProtoMap", "ProtoCritter", "ProtoItem",
                                                        "ProtoLocation"};
constexpr std::array<std::string_view, 5> endings{".fomap", ".focr", ".foitem", ".foloc", ".fopro"};

/// Without hidden files and folders, in the order of their names.
std::vector<fs::path> files_below(const fs::path& root) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry{root}, end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() || entry->is_symlink()) {
            files.push_back(entry->path());
        }
        if (files.size() > max_files) {
            refuse("bad_game", root.string(), " is beyond the limit of ", max_files, " files");
        }
    }
    std::ranges::sort(files);
    return files;
}

void add_object(Prototype* map, Sort sort, Section section) {
    if (map == nullptr) {
        refuse("bad_game", section.place, ": no [ProtoMap] comes before [", section.name, "]");
    }
    if (!section.entries.contains("$Proto")) {
        refuse("bad_game", section.place, ": this object has no $Proto; is the file cut short?");
    }
    map->objects.push_back({sort, std::move(section)});
}

}  // namespace

std::string_view type_of(Sort sort) {
    constexpr std::array types{"map", "critter", "item", "location"};
    return types.at(static_cast<std::size_t>(sort));
}

std::string claim_name(std::set<std::string>& taken, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) name = cat(wanted, "_", number);
    return name;
}

Game::Game(const fs::path& root, Report& report) : report_(report) {
    if (!fs::is_directory(root)) {
        refuse("bad_game", root.string(),
               " is no folder; give the one that holds the game's Maps, ", "Items and Critters");
    }
    read_folder(root);
    report_.refuse_errors();
    if (all(Sort::map).empty()) {
        refuse("bad_game", "there is no .fomap file in or below ", root.string());
    }
    for (const Sort sort : all_sorts) {
        for (auto& entry : of(sort)) resolve(entry.second, 0);
    }
    report_.refuse_errors();
    give_names();
}

const Prototype* Game::find(Sort sort, std::string_view name) const {
    const auto found = all(sort).find(name);
    return found != all(sort).end() ? &found->second : nullptr;
}

void Game::read_folder(const fs::path& root) {
    for (const fs::path& path : files_below(root)) {
        const std::string shown = path.lexically_relative(root);
        const std::string ending = lower_case(path.extension().string());
        if (fs::is_directory(path)) {
            report_.note(Topic::other_file, shown, cat("the link ", shown, " is not followed"));
            continue;
        }
        if (std::ranges::count(endings, ending) == 0) {
            report_.note(Topic::other_file, shown, ending.empty() ? "no ending" : "*" + ending);
            continue;
        }
        try {
            read(path, shown);
        } catch (const Refusal& cause) {
            report_.error(cause.what());
        }
        if (bytes_read_ > max_game_bytes) {
            refuse("bad_game", "the game's files are beyond the limit of ", max_game_bytes,
                   " bytes");
        }
    }
}

void Game::read(const fs::path& path, const std::string& shown) {
    const std::string bytes = read_file(path, max_file_bytes);
    bytes_read_ += bytes.size();
    Prototype* last_map = nullptr;
    for (Section& section : parse_ini(decode_text(bytes, shown, "bad_game"), shown, report_)) {
        const std::size_t slash = section.name.rfind('/');
        const std::string last_part = section.name.substr(slash + 1);
        const auto* known = std::ranges::find(section_names, section.name);
        if (known != section_names.end()) {
            const auto sort = static_cast<Sort>(known - section_names.begin());
            Prototype* added = add(sort, std::move(section), path.stem());
            if (sort == Sort::map) last_map = added;
        } else if (last_part == "Critter" || last_part == "Item") {
            const std::string owner = section.name.substr(0, slash);
            const auto named = of(Sort::map).find(owner);
            Prototype* map = named != of(Sort::map).end() ? &named->second : nullptr;
            if (owner == "$Name" || slash == std::string::npos) map = last_map;
            add_object(map, last_part == "Item" ? Sort::item : Sort::critter, std::move(section));
        } else {
            report_.note(Topic::unread, section.place, cat("the section [", section.name, "]"));
        }
    }
    if (last_map == nullptr && lower_case(path.extension().string()) == ".fomap") {
        refuse("bad_game", shown,
               ": it has no [ProtoMap], so it is no map in FOnline's present format");
    }
}

Prototype* Game::add(Sort sort, Section section, const std::string& stem) {
    const auto given = section.entries.find("$Name");
    const std::string name = given != section.entries.end() ? unquoted(given->second.text) : stem;
    if (name.empty() || name.size() > max_name_bytes || !is_utf8(name)) {
        refuse("bad_game", section.place, ": a name has 1 to ", max_name_bytes, " bytes of UTF-8");
    }
    const auto [entry, is_new] = of(sort).try_emplace(name, Prototype{sort});
    if (!is_new) {
        refuse("bad_game", section.place, ": the ", type_of(sort), " '", name,
               "' is already defined at ", entry->second.section.place);
    }
    entry->second.section = std::move(section);
    return &entry->second;
}

std::size_t Game::resolve(Prototype& prototype, std::size_t depth) {
    const auto too_many = [&] {
        refuse("bad_game", prototype.section.place, ": its $Parent lines form a cycle, or a chain ",
               "beyond the limit of ", max_generations);
    };
    const auto [known, is_new] = generations_.try_emplace(&prototype);
    if (const std::optional<std::size_t> done = known->second) return *done;
    if (!is_new || depth > max_generations) too_many();
    std::size_t generations = 0;
    const Entries& own = prototype.section.entries;
    const auto link = own.find("$Parent");
    for (const std::string& name : words_of(link != own.end() ? link->second.text : "")) {
        const auto parent = of(prototype.sort).find(name);
        if (parent == of(prototype.sort).end()) {
            report_.note(
                Topic::dangling, link->second.place,
                cat("$Parent names the absent ", type_of(prototype.sort), " '", name, "'"));
            continue;
        }
        generations = std::max(generations, resolve(parent->second, depth + 1) + 1);
        prototype.parents.push_back(&parent->second);
        for (const auto& [key, entry] : parent->second.resolved) prototype.resolved[key] = entry;
    }
    if (generations > max_generations) too_many();
    for (const auto& [key, entry] : own) prototype.resolved[key] = &entry;
    for (const auto& [key, entry] : prototype.resolved) {
        bytes_resolved_ += sizeof(Entry) + entry->text.size();
    }
    if (bytes_resolved_ > max_game_bytes) {
        refuse("bad_game", "with all that they inherit, the prototypes are beyond the limit of ",
               max_game_bytes, " bytes");
    }
    known->second = generations;
    return generations;
}

void Game::give_names() {
    std::set<std::string> taken;
    for (const Sort sort : all_sorts) {
        for (auto& [name, prototype] : of(sort)) {
            if (!name.starts_with("content.") && taken.insert(name).second) prototype.name = name;
        }
    }
    for (const Sort sort : all_sorts) {
        for (auto& [name, prototype] : of(sort)) {
            if (!prototype.name.empty()) continue;
            prototype.name = claim_name(taken, cat(type_of(sort), "_", name));
            report_.note(Topic::renamed, prototype.section.place,
                         cat("the ", type_of(sort), " '", name, "' is now '", prototype.name,
                             "', since all types share one set of names"));
        }
    }
    base_critter_ = claim_name(taken, "any_critter");
    player_ = claim_name(taken, "player");
}

}  // namespace strake::importer
