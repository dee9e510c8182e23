#include "targets.hpp"

#include <strake/api/critters.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/api/storage.hpp>

namespace strake::world {
namespace {

/// A character may be put back by another visitor between its loading and the job.
constexpr int max_fetches = 8;
constexpr std::size_t max_echoed_size = 64;

std::string echo(std::string_view text) {
    return cat("'", printable(text.substr(0, max_echoed_size)), "'");
}

std::optional<Entity> map_named(const Job& job, std::string_view name) {
    try {
        return job.call(maps::find, name);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

std::optional<players::Profile> player_named(const Job& job, std::string_view name) {
    if (!job.host().has(players::get.name)) return std::nullopt;
    try {
        return job.call(players::get, name);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

bool is_stored_away(const Job& job, Id id) {
    return !job.find(id) && storage::is_available(job) &&
           job.call(storage::where, id) != storage::Residence::absent;
}

Entity live_entity(const Job& job, Id id) {
    if (const auto found = job.find(id)) return *found;
    if (is_stored_away(job, id)) {
        refuse("on_disk", "entity ", id,
               " is on disk; for a character give its player's name, or else call storage.load");
    }
    refuse("unknown_entity", "there is no entity ", id,
           "; for what an offline character holds, give NAME/", id);
}

/// It may be on disk.
Entity character_named(const std::optional<players::Profile>& profile, std::string_view name) {
    if (!profile) refuse("unknown_name", "no player or generated map is named ", echo(name));
    if (!profile->character)
        refuse("no_character", profile->name, " has no character before logging in");
    return *profile->character;
}

/// A character may be on disk.
Entity find_target(const Job& job, const Who& target) {
    if (const auto id = target.id()) return live_entity(job, *id);
    const auto map = map_named(job, target.text);
    const auto profile = player_named(job, target.text);
    if (map && profile) {
        refuse("ambiguous", echo(target.text), " is a map and a player; give ", map->id(),
               " for the map, or ", target.text, "/ for the player");
    }
    return map ? live_entity(job, map->id()) : character_named(profile, target.text);
}

Entity belonging_of(const Job& job, Entity character, const Who& part) {
    if (part.text.empty()) return character;
    const auto id = part.id();
    const auto found = id ? job.find(*id) : std::nullopt;
    for (auto holder = found; found && holder; holder = holder->holder()) {
        if (holder == character) return *found;
    }
    refuse("unknown_entity", name_of_entity(character), " holds nothing with the id ",
           echo(part.text));
}

/// Either the character that must be fetched first, or the result.
struct Attempt {
    Id missing = 0;
    Value result{};
};

Attempt try_visit(Job& job, const Who& target, const std::function<Value(Job&, Entity)>& body) {
    const std::string_view text = target.text;
    const std::size_t slash = text.find('/');
    const std::string_view name = text.substr(0, slash);
    const bool whole = slash == std::string_view::npos;
    const Entity top =
        whole ? find_target(job, target) : character_named(player_named(job, name), name);
    if (is_stored_away(job, top.id())) {
        if (operators::asking_role(job) < operators::Role::moderator) {
            refuse("forbidden", echo(name),
                   " is offline, and it takes a moderator to load a character");
        }
        return {.missing = top.id()};
    }
    return {.result = body(job, whole ? top : belonging_of(job, top, text.substr(slash + 1)))};
}

}  // namespace

Value visit(Task& task, const Who& target, const std::function<Value(Job&, Entity)>& body) {
    Id fetched = 0;
    const auto put_back = [&] {
        if (fetched == 0) return;
        try {
            task.run([&](Job& job) {
                if (const auto character = job.find(fetched))
                    job.call(players::put_back, *character);
            });
        } catch (const Refusal&) {
            // A change that has been made must not be reported as cancelled. The character goes
            // back by itself.
            return;
        }
    };
    Attempt attempt;
    try {
        for (int fetches = 0;; ++fetches) {
            attempt = task.run([&](Job& job) { return try_visit(job, target, body); });
            if (attempt.missing == 0) break;
            if (fetches == max_fetches)
                refuse("busy", "others keep unloading that character; try again");
            fetched = attempt.missing;
            task.call(players::fetch, fetched);
            // A job that is queued after a cancellation is never withdrawn.
            if (task.cancelled()) refuse("cancelled", "it was cancelled, and has changed nothing");
        }
    } catch (const std::runtime_error&) {
        put_back();
        throw;
    }
    put_back();
    return attempt.result;
}

maps::Place find_place(const Job& job, const Who& where) {
    const auto id = where.id();
    std::optional<Entity> entity = id ? live_entity(job, *id) : map_named(job, where.text);
    if (!entity) entity = character_named(player_named(job, where.text), where.text);
    if (entity->exists() && entity->is(maps::type)) return {*entity};
    const auto place = entity->exists() ? place_of(*entity) : std::nullopt;
    if (!place) refuse("not_on_map", echo(where.text), " is no loaded map, and is not on one");
    return *place;
}

std::optional<maps::Place> place_of(Entity entity) {
    for (auto holder = entity.holder(); holder; holder = entity.holder()) {
        if (holder->is(maps::type)) return maps::Place{*holder, entity.get(maps::cell)};
        entity = *holder;
    }
    return std::nullopt;
}

std::string name_of_entity(Entity entity) {
    if (entity.is(critters::type)) return entity.get(critters::name);
    return entity.is(accounts::type) ? entity.get(accounts::name) : "";
}

Value summary_of(Entity entity) {
    const auto or_nil = [](std::string_view text) { return text.empty() ? View{} : View{text}; };
    return Value::map({{"id", entity.id()},
                       {"type", entity.type().view()},
                       {"proto", or_nil(entity.proto().view())},
                       {"name", or_nil(name_of_entity(entity))}});
}

Value with_whereabouts(Value summary, Entity entity) {
    const auto place = place_of(entity);
    summary.set("holder", to_value(entity.holder()));
    summary.set("map", place ? to_value(place->map) : Value{});
    summary.set("at", place ? to_value(place->at) : Value{});
    return summary;
}

void refuse_prototype(View schema, std::string_view proto) {
    std::vector<std::string> known;
    known.reserve(schema["prototypes"].size());
    for (const View each : schema["prototypes"].items()) known.emplace_back(each["name"].as_text());
    refuse("unknown_prototype", "no prototype ", echo(proto), did_you_mean(proto, known));
}

}  // namespace strake::world
