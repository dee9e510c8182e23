#include "scene.hpp"

#include <strake/api/players.hpp>
#include <strake/api/replication.hpp>

namespace strake::combat {

std::optional<Spot> spot_of(Entity entity) {
    const std::optional<Cell> at = entity.get(maps::cell);
    const std::optional<Entity> map = entity.holder();
    if (!at || !map || !map->is(maps::type)) return std::nullopt;
    return Spot{*map, *at};
}

bool is_on_safe_map(Entity critter) {
    const std::optional<Spot> spot = spot_of(critter);
    return spot && spot->map.get(safe);
}

bool is_played(const Job& job, Entity critter) {
    return job.host().has(players::find.name) &&
           (critter.get(players::is_player) || critter.get(players::controller));
}

std::optional<Entity> if_present(const Job& job, Id id) {
    const std::optional<Entity> found = id == 0 ? std::nullopt : job.find(id);
    return found && found->holder() ? found : std::nullopt;
}

void show(const Job& job, Entity entity, std::string_view event,
          std::initializer_list<std::pair<View, View>> data) {
    if (!job.host().has(replication::show.name)) return;
    const Value fields = Value::map(data);
    job.call(replication::show, entity, event, std::optional<View>{fields});
}

}  // namespace strake::combat
