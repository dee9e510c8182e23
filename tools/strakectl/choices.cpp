#include "choices.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>

#include <glob.h>

#include <strake/console.hpp>
#include <strake/types.hpp>

#include "paths.hpp"

namespace strake::ctl {
namespace {

using Choices = std::vector<std::string>;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

Choices files_beginning(std::string_view begun) {
    const std::string whole = with_home(begun);
    std::string pattern;
    for (const char next : whole) pattern += next == '/' ? "/" : cat("\\", next);
    glob_t found{};
    Choices paths;
    // Only the expansion of `~`, which is off, is not thread-safe.
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    if (::glob((pattern + "*").c_str(), GLOB_MARK, nullptr, &found) == 0)
        paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    for (std::string& path : paths) path.replace(0, whole.size(), begun);
    return paths;
}

/// Of any type, if none is given.
Choices prototypes_of(Shell& shell, std::string_view type) {
    const Value schema = shell.peek("schema.describe");
    Choices names;
    for (const View proto : schema["prototypes"].items()) {
        if (type.empty() || proto["type"] == type) names.emplace_back(proto["name"].as_text());
    }
    return names;
}

std::string_view prototype_type_for(std::string_view command) {
    if (command.starts_with("items.") || command == "world.give") return "item";
    if (command == "maps.create_location") return "location";
    if (command == "maps.create") return "map";
    return command.starts_with("critters.") ? "critter" : "";
}

Choices players_online(Shell& shell) {
    return field_of_each(shell.peek("players.list"), "name");
}

/// `map` and the operations of `world` take a name wherever they take an id.
Choices places_and_people(Shell& shell, std::string_view parameter) {
    Choices names = prototypes_of(shell, "map");
    if (parameter != "map") std::ranges::move(players_online(shell), std::back_inserter(names));
    return names;
}

Choices declared(Shell& shell, std::string_view what) {
    return field_of_each(shell.peek("schema.describe")[what], "name");
}

Choices choices_by_name(Shell& shell, std::string_view command, std::string_view name,
                        const std::string& begun) {
    const std::string_view group = command.substr(0, command.find('.'));
    if (is_among(name, {"path", "file", "folder"})) {
        const bool is_here = !shell.options().target.is_remote() || group == command;
        return is_here ? files_beginning(begun) : Choices{};
    }
    if (name == "property") return declared(shell, "properties");
    if (name == "type") return declared(shell, "types");
    if (name == "match") return declared(shell, "events");
    if (name == "role") return {"viewer", "moderator", "admin"};
    if (name == "source" && group == "maps") {
        return begun.find('/') == std::string::npos ? prototypes_of(shell, "map")
                                                    : files_beginning(begun);
    }
    if (name == "module" || (name == "name" && group == "modules") ||
        (name == "source" && group == "logs")) {
        return field_of_each(shell.peek("modules.list"), "name");
    }
    if (is_among(name, {"player", "account", "name"}) &&
        is_among(group, {"players", "accounts", "chat"})) {
        return players_online(shell);
    }
    if (is_among(name, {"target", "to", "map"}) && is_among(group, {"world", "map"})) {
        return places_and_people(shell, name);
    }
    return {};
}

}  // namespace

Choices field_of_each(View list, std::string_view key) {
    Choices texts;
    for (const View entry : list.items()) {
        if (entry[key].kind() == Kind::text) texts.emplace_back(entry[key].as_text());
    }
    return texts;
}

Choices choices_for(Shell& shell, std::string_view command, View parameter,
                    const std::string& begun) {
    const std::string_view name = parameter["name"].as_text();
    ValueType type = parse_type(parameter["type"].as_text());
    if (type.form == ValueType::Form::list) type = ValueType{type.parts.front()};
    if (type.form == ValueType::Form::enumeration) return type.names;
    if (type.form == ValueType::Form::boolean) return {"true", "false"};
    if (type.form == ValueType::Form::prototype || name == "proto") {
        return prototypes_of(shell, prototype_type_for(command));
    }
    if (type.form != ValueType::Form::text || console::is_secret(name)) return {};
    return choices_by_name(shell, command, name, begun);
}

}  // namespace strake::ctl
