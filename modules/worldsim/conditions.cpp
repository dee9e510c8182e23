// Whether the conditions of a story or of a branch hold.
#include <algorithm>

#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>

#include "plots.hpp"
#include "sites.hpp"

namespace strake::worldsim {
namespace {

bool is_right_time(const Job& job, const Conditions& wanted) {
    if (!wanted.during && !wanted.from_day) return true;
    const Time now = time_now(job);
    if (now.day < wanted.from_day.value_or(1)) return false;
    return !wanted.during || std::ranges::find(*wanted.during, now.phase) != wanted.during->end();
}

bool are_right_facts(const Job& job, const Conditions& wanted) {
    const auto is_fact = [&](const std::string& name) {
        const View value = value_of_fact(job, name);
        return !value.is_nil() && value != View{false};
    };
    const auto is_enough = [&](const std::pair<const std::string, double>& least) {
        const View value = value_of_fact(job, least.first);
        const bool is_number = value.kind() == Kind::integer || value.kind() == Kind::real;
        return is_number && value.as_real() >= least.second;
    };
    return (!wanted.facts || std::ranges::all_of(*wanted.facts, is_fact)) &&
           (!wanted.unless || std::ranges::none_of(*wanted.unless, is_fact)) &&
           (!wanted.at_least || std::ranges::all_of(*wanted.at_least, is_enough));
}

bool is_in_range(const Job& job, const RelationRange& range) {
    const std::int64_t regard = relation_between(job, range.faction, range.other);
    return regard >= range.min.value_or(-max_regard) && regard <= range.max.value_or(max_regard);
}

std::int64_t players_present(const Job& job, const std::optional<std::string>& on) {
    if (!job.host().has(players::viewpoints.name)) return 0;
    if (!on) return std::ssize(job.call(players::viewpoints));
    const std::optional<Entity> map = find_map(job, *on);
    if (!map) return 0;
    return std::ranges::count_if(map->keys(maps::watchers), [](Entity watcher) {
        return !watcher.get(players::connection.name).is_nil();
    });
}

}  // namespace

bool hold(Job& job, Entity plot, const Conditions& conditions) {
    if (!is_right_time(job, conditions) || !are_right_facts(job, conditions)) return false;
    if (conditions.relation && !is_in_range(job, *conditions.relation)) return false;
    if (conditions.defeated && *conditions.defeated != living_cast(plot).empty()) return false;
    if (!conditions.players && !conditions.on) return true;
    return players_present(job, conditions.on) >= conditions.players.value_or(1);
}

bool need_polling(const Conditions& conditions) {
    return conditions.from_day || conditions.relation || conditions.players || conditions.on;
}

}  // namespace strake::worldsim
