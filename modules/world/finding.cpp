// Searches in many short jobs, so that the world goes on meanwhile.
#include <algorithm>
#include <cctype>
#include <span>

#include "parts.hpp"
#include "targets.hpp"

namespace strake::world {
namespace {

using MaybeText = std::optional<std::string>;

constexpr std::size_t usual_matches = 50;
constexpr std::size_t max_matches = 1000;
/// By one call.
constexpr std::size_t max_examined = 100'000;
/// Few, since each may be under another lock.
constexpr std::size_t examined_per_job = 32;

struct Search {
    std::vector<std::string> types;
    MaybeText proto;
    MaybeText name;
    MaybeText property;
    std::optional<View> value;
};

View entry_named(View entries, std::string_view what, std::string_view name) {
    std::vector<std::string> known;
    known.reserve(entries.size());
    for (const View entry : entries.items()) {
        if (entry["name"] == name) return entry;
        known.emplace_back(entry["name"].as_text());
    }
    refuse(cat("unknown_", what), "no ", what, " '", printable(name), "'",
           did_you_mean(name, known));
}

/// Those that can match. It also checks the names in the search.
std::vector<std::string> types_to_search(View schema, const MaybeText& type, const Search& search) {
    std::vector<std::string> types;
    types.reserve(schema["types"].size());
    for (const View each : schema["types"].items()) types.emplace_back(each["name"].as_text());
    const auto narrow = [&](const std::vector<std::string>& to) {
        std::erase_if(types,
                      [&](const std::string& each) { return std::ranges::count(to, each) == 0; });
    };
    if (type) narrow({decode<std::string>(entry_named(schema["types"], "type", *type)["name"])});
    if (search.proto) {
        narrow({decode<std::string>(
            entry_named(schema["prototypes"], "prototype", *search.proto)["type"])});
    }
    if (search.property) {
        const View owners =
            entry_named(schema["properties"], "property", *search.property)["entity_types"];
        const auto names = decode<std::vector<std::string>>(owners);
        if (!names.empty() && std::ranges::count(names, "") == 0) narrow(names);
    }
    return types;
}

bool has_part(std::string_view text, std::string_view part) {
    const auto same = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    return !std::ranges::search(text, part, same).empty();
}

bool has_value(Entity entity, const Name& property, std::optional<View> wanted) {
    if (!wanted) {
        return std::ranges::any_of(entity.values(), [&](const strake_own_value& each) {
            return Name{*each.property} == property;
        });
    }
    const View value = entity.get(property);
    if (value.kind() == Kind::real && wanted->kind() == Kind::integer)
        return value == View{wanted->as_real()};
    return value == Value{*wanted};
}

bool is_match(Entity entity, const Search& search) {
    return std::ranges::count(search.types, entity.type().view()) > 0 &&
           (!search.proto || entity.proto().view() == *search.proto) &&
           (!search.name || has_part(name_of_entity(entity), *search.name)) &&
           (!search.property || has_value(entity, *search.property, search.value));
}

std::vector<Entity> all_within(Entity map) {
    std::vector<Entity> all = map.children();
    for (std::size_t next = 0; next < all.size(); ++next) {
        const std::vector<Entity> held = all[next].children();
        all.insert(all.end(), held.begin(), held.end());
    }
    return all;
}

/// In id order. If there are more than `max_examined`, one more than that.
std::vector<Id> candidates_of(const Job& job, const Search& search, const std::optional<Who>& map,
                              Id after) {
    std::vector<Id> ids;
    const auto add = [&](const std::vector<Entity>& some) {
        for (const Entity each : some) {
            if (each.id() > after) ids.push_back(each.id());
        }
    };
    if (map) {
        add(all_within(find_place(job, *map).map));
    } else {
        for (const std::string& type : search.types) add(job.list({type}, after, max_examined + 1));
    }
    std::ranges::sort(ids);
    ids.resize(std::min(ids.size(), max_examined + 1));
    return ids;
}

Value matches_among(const Job& job, std::span<const Id> ids, const Search& search) {
    Value rows = Value::list();
    for (const Id id : ids) {
        const auto entity = job.find(id);
        if (entity && is_match(*entity, search))
            rows.push(with_whereabouts(summary_of(*entity), *entity));
    }
    return rows;
}

Value examine(Task& task, std::span<const Id> all, const Search& search, std::size_t most) {
    const std::span<const Id> ids = all.first(std::min(all.size(), max_examined));
    Value rows = Value::list();
    for (std::size_t first = 0; first < ids.size(); first += examined_per_job) {
        if (task.cancelled()) refuse("cancelled", "the search was cancelled");
        task.progress(static_cast<double>(first) / static_cast<double>(ids.size()));
        const auto page = ids.subspan(first, std::min(examined_per_job, ids.size() - first));
        const Value found = task.run([&](Job& job) { return matches_among(job, page, search); });
        for (const View row : found.items()) {
            if (rows.size() == most)
                return Value::map({{"entities", rows}, {"next", rows.at(most - 1)["id"]}});
            rows.push(row);
        }
    }
    return Value::map(
        {{"entities", rows}, {"next", all.size() > ids.size() ? View{ids.back()} : View{}}});
}

Value find_entities(Task& task, const MaybeText& type, const MaybeText& proto,
                    const MaybeText& name, const std::optional<Who>& map, const MaybeText& property,
                    std::optional<View> value, std::optional<Id> after,
                    std::optional<std::size_t> limit) {
    const std::size_t most = limit.value_or(usual_matches);
    if (most < 1 || most > max_matches)
        refuse("out_of_range", "the limit is from 1 to ", max_matches);
    if (value && !property) refuse("bad_argument", "say which 'property' is to have that value");
    if (property && console::is_secret(*property)) {
        refuse("forbidden", "'", printable(*property), "' is secret, and cannot be searched");
    }
    Search search{{}, proto, name, property, value};
    search.types = types_to_search(task.call(describe_schema), type, search);
    const std::vector<Id> ids =
        task.run([&](Job& job) { return candidates_of(job, search, map, after.value_or(0)); });
    return examine(task, ids, search, most);
}

}  // namespace

void provide_finding(Module& module) {
    module.provide("world.find", find_entities,
                   {{"type", "proto", "name", "map", "property", "value", "after", "limit"},
                    "The loaded entities that match all that is given",
                    Callers::viewers});
}

}  // namespace strake::world
