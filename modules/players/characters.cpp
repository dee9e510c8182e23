#include "characters.hpp"

#include <algorithm>
#include <vector>

#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

namespace strake::players {
namespace {

struct Place {
    Entity map{0};
    std::optional<Cell> at;
    static constexpr auto fields = std::tuple{Field{"map", &Place::map}, Field{"at", &Place::at}};
};

/// Of a character that is offline.
constexpr Property<std::optional<Place>> last_place{"players.last_place", Audience::server,
                                                    Storage::durable};
/// Of the world: what `set_start` chose.
constexpr Property<std::optional<Place>> chosen_start{"players.start", Audience::server,
                                                      Storage::durable};

Place start_place(Job& job, const Start& start) {
    if (const auto chosen = job.world().get(chosen_start); chosen && chosen->map.exists()) {
        return *chosen;
    }
    if (start.map.empty()) {
        refuse("no_start_map", "the server has no map for new players; its admin must set ",
               "players.start_map or call players.set_start");
    }
    return {job.call(maps::find, start.map), std::nullopt};
}

/// Runs `put(at)`, and if that cell cannot be had, `put` for any cell.
template <class Put>
auto at_or_anywhere(const std::optional<Cell>& at, Put put) {
    try {
        return put(at);
    } catch (const Refusal&) {
        if (!at) throw;
        return put(std::optional<Cell>{});
    }
}

/// Other modules may refuse or fault in a step of leaving, and the player must go offline all the
/// same.
template <class Step>
void despite_failure(Job& job, Entity character, std::string_view outcome, Step step) {
    try {
        step();
    } catch (const std::runtime_error& cause) {
        job.host().warn("character ", character.id(), " ", outcome, ": ", cause.what());
    }
}

void choose_start(Job& job, std::optional<Entity> map, std::optional<Cell> at) {
    if (!map) {
        job.world().reset(chosen_start);
        return;
    }
    map->expect(maps::type);
    // Refuses a cell on which nobody can stand.
    if (at) job.call(maps::find_path, *map, *at, *at);
    job.world().set(chosen_start, Place{*map, at});
}

void check_prototype(View schema, std::string_view setting, const EntityType& type,
                     const std::string& name) {
    std::vector<std::string> known;
    for (const View prototype : schema["prototypes"].items()) {
        if (prototype["type"].as_text() == type.name.view()) {
            known.emplace_back(prototype["name"].as_text());
        }
    }
    if (std::ranges::find(known, name) != known.end()) return;
    refuse("unknown_prototype", "the setting players.", setting, " names no ", type.name,
           " prototype: '", name, "'", did_you_mean(name, known));
}

void check_start(Task& task, const Start& start) {
    const Value schema = task.call(describe_schema);
    check_prototype(schema, "prototype", critters::type, start.prototype);
    if (!start.map.empty()) check_prototype(schema, "start_map", maps::type, start.map);
    for (const auto& item : start.items) {
        check_prototype(schema, "start_items", items::type, item.first);
    }
}

}  // namespace

const Start& declare_characters(Module& module) {
    Start& start = module.keep<Start>();
    start.prototype = module.setting<std::string>("prototype", "player");
    start.map = module.setting<std::string>("start_map", "");
    start.items = module.setting<decltype(start.items)>("start_items", {});
    for (const auto& [item, count] : start.items) {
        if (count < 1) {
            module.reject_setting("start_items", cat("the count of '", item, "' must be positive"));
        }
    }
    module.on_prepare([&start](Task& task) { check_start(task, start); });
    module.declare(critters::type, account, is_player, last_place);
    module.declare(chosen_start);
    module.provide(set_start, choose_start);
    return start;
}

Entity character_of(Job& job, const Start& start, Entity owner) {
    const std::string key = cat("players.character:", owner.id());
    if (const auto known = job.lookup(key)) return *known;

    const Place place = start_place(job, start);
    const Entity character = at_or_anywhere(place.at, [&](const std::optional<Cell>& at) {
        return job.call(critters::create, start.prototype, place.map, at);
    });
    character.set_storage_root();
    character.claim(key);
    character.set(account, owner);
    character.set(is_player, true);
    character.set(critters::name, owner.get(accounts::name));
    for (const auto& [item, count] : start.items) {
        const bool stackable = job.prototype(items::type, item).get(items::stackable);
        const std::int64_t each = stackable ? count : 1;
        for (std::int64_t made = 0; made < count; made += each) {
            job.call(items::create, item, character, each);
        }
    }
    return character;
}

bool is_character(Entity entity) {
    return entity.is(critters::type) && entity.get(is_player);
}

void spawn(Job& job, const Start& start, Entity character) {
    if (!character.holder()) {
        const auto last = character.get(last_place);
        const Place place = last && last->map.exists() ? *last : start_place(job, start);
        at_or_anywhere(place.at, [&](const std::optional<Cell>& at) {
            return job.call(critters::transfer, character, place.map, at);
        });
    }
    character.reset(last_place);
    job.call(maps::watch, character, true);
}

void despawn(Job& job, Entity character) {
    despite_failure(job, character, "goes on watching",
                    [&] { job.call(maps::watch, character, false); });
    const auto holder = character.holder();
    if (!holder) return;
    if (holder->is(maps::type))
        character.set(last_place, Place{*holder, character.get(maps::cell)});
    despite_failure(job, character, "stays where it is", [&] { character.move_to(std::nullopt); });
}

}  // namespace strake::players
