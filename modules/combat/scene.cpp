#include "scene.hpp"

#include <strake/api/items.hpp>
#include <strake/api/players.hpp>
#include <strake/api/replication.hpp>

namespace strake::combat {

bool is_on_safe_map(Entity critter) {
    const std::optional<Spot> spot = spot_of(critter);
    return spot && spot->map.get(safe);
}

bool is_played(const Job& job, Entity critter) {
    return job.host().has(players::find.name) &&
           (critter.get(players::is_player) || critter.get(players::controller));
}

bool ride_together(Entity one, Entity other) {
    return one.get(critters::carrier).value_or(one) == other.get(critters::carrier).value_or(other);
}

std::optional<Entity> if_present(const Job& job, Id id) {
    const std::optional<Entity> found = id == 0 ? std::nullopt : job.find(id);
    return found && found->holder() ? found : std::nullopt;
}

bool set_down(const Job& job, Entity item, const Spot& spot) {
    return attempt([&] { job.call(items::move, item, spot.map, items::Count{}, spot.cell); }) ||
           attempt([&] { job.call(maps::place_near, item, spot.map, spot.cell); });
}

void show(const Job& job, Entity entity, std::string_view event,
          std::initializer_list<std::pair<View, View>> data) {
    if (!job.host().has(replication::show.name)) return;
    const Value fields = Value::map(data);
    job.call(replication::show, entity, event, std::optional<View>{fields});
}

}  // namespace strake::combat
