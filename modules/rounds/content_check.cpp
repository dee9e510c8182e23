// The keys of modes and arenas, and what content must keep to.
#include <algorithm>
#include <set>

#include <strake/api/combat.hpp>
#include <strake/api/content/doubts.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/instances.hpp>

#include "parts.hpp"

namespace strake::rounds {
namespace {

using content::Rule;
using content::Rules;

/// The arena itself, or the maps of a location.
std::vector<Rule> maps_in(const Rules& rules, const std::string& arena) {
    const std::optional<Rule> found = rules.find(arena);
    if (!found) return {};
    if (found->type() == maps::type.name.view()) return {*found};
    std::vector<Rule> all;
    for (const content::Reference& one : found->get(maps::location_maps)) {
        if (const std::optional<Rule> map = rules.find(one.name)) all.push_back(*map);
    }
    return all;
}

std::vector<Rule> map_rules(Rules& rules, const Rule& mode, const std::string& arena) {
    std::vector<Rule> all = maps_in(rules, arena);
    const std::optional<Rule> found = rules.find(arena);
    if (!found || found->type() != maps::location_type.name.view()) {
        rules.expect(mode, arenas, arena, maps::type);
    } else if (all.empty()) {
        rules.reject(mode, "has the arena '", arena, "', which has no map");
    }
    return all;
}

/// An arena without any spawns has its players anywhere. One that has some has missed a team.
void check_spawns(Rules& rules, const Rule& mode, const std::string& arena,
                  const std::vector<Rule>& all) {
    std::set<std::string> served;
    for (const Rule& map : all) {
        for (const auto& [team, cells] : map.get(spawns)) served.insert(team);
    }
    if (served.empty() || served.contains("any")) return;
    for (const std::string& team : mode.get(teams)) {
        if (served.contains(team)) continue;
        rules.reject(mode, "has the team '", team, "', which has no 'rounds.spawns' in '", arena,
                     "'");
    }
}

void check_arenas(Rules& rules, const Rule& mode) {
    const bool needs_goal = mode.get(hold_time) > 0 && !mode.get(hold_item);
    for (const content::Reference& arena : mode.get(arenas)) {
        const std::vector<Rule> all = map_rules(rules, mode, arena.name);
        check_spawns(rules, mode, arena.name, all);
        if (needs_goal && !all.empty() &&
            std::ranges::none_of(all, [](const Rule& map) { return map.has(goal); })) {
            rules.reject(mode, "is won by holding a place, but '", arena.name,
                         "' has no 'rounds.goal'");
        }
    }
    if (mode.get(arenas).empty() && !mode.get(persistent)) {
        rules.reject(mode, "needs 'rounds.arenas', or 'rounds.persistent: true'");
    }
}

void check_teams(Rules& rules, const Rule& mode) {
    std::set<std::string> seen;
    for (const std::string& team : mode.get(teams)) {
        if (team.empty() || static_cast<double>(team.size()) > critters::faction.bounds.high) {
            rules.reject(mode, "has a team whose name is not of 1 to 64 bytes");
        }
        if (!seen.insert(team).second) rules.reject(mode, "has the team '", team, "' twice");
    }
    if (!mode.get(last_standing)) return;
    if (seen.size() == 1 || mode.get(min_players) < 2) {
        rules.reject(mode, "is won by the last team standing, which takes two teams and players");
    }
    if (mode.get(late_join)) {
        rules.reject(mode, "is won by the last team standing, so nobody may join late");
    }
}

void check_items(Rules& rules, const Rule& mode) {
    for (const auto& [proto, count] : mode.get(kit)) {
        const std::optional<Rule> item = rules.expect(mode, kit, proto, items::type);
        if (count < 1 ||
            (item && !item->get(items::stackable) && count > items::max_added_singles)) {
            rules.reject(mode, "cannot have ", count, " of '", proto, "' in its kit");
        }
    }
    const std::optional<content::Reference> prize = mode.get(hold_item);
    if (!prize) return;
    rules.expect(mode, hold_item, prize->name, items::type);
    if (mode.get(hold_time) == 0) {
        rules.reject(mode, "has 'rounds.hold_item' without 'rounds.hold_time'");
    }
}

void check_modes(const Settings& settings, Rules& rules) {
    std::vector<std::string> known;
    for (const Rule& mode : rules.of(mode_type)) {
        known.push_back(mode.name());
        check_arenas(rules, mode);
        check_teams(rules, mode);
        check_items(rules, mode);
    }
    if (!settings.mode.empty() && std::ranges::find(known, settings.mode) == known.end()) {
        refuse("unknown_prototype", "the setting rounds.mode names no rounds.mode prototype: '",
               settings.mode, "'", did_you_mean(settings.mode, known));
    }
}

void doubt_modes(const Rules& rules, content::Doubts& doubts) {
    content::Words sides = content::words_of(rules, mode_type, teams);
    sides.insert(std::ranges::lower_bound(sides, "any"), "any");
    for (const Rule& map : rules.of(maps::type)) {
        for (const auto& [team, cells] : map.get(spawns)) {
            doubts.expect_among(map, spawns.name, team, sides, "is no team of a mode");
        }
    }
    for (const Rule& mode : rules.of(mode_type)) {
        if (mode.get(kill_score) == 0 || !doubts.is_provided(combat::attack.name)) continue;
        for (const content::Reference& arena : mode.get(arenas)) {
            const std::vector<Rule> all = maps_in(rules, arena.name);
            if (std::ranges::none_of(all, [](const Rule& map) { return map.get(combat::pvp); })) {
                doubts.warn(mode, "scores kills, but '", arena.name, "' has no 'combat.pvp'");
            }
        }
    }
}

}  // namespace

void provide_content_check(Module& module, const Settings& settings) {
    module.define(mode_type);
    module.declare(mode_type, persistent, min_players, asks_ready, lobby_time, arenas, vote_time,
                   teams, kit, keeps_research, late_join, rejoin_time, time_limit, last_standing,
                   score_limit, kill_score, death_score, hold_time, hold_item, finish_time);
    module.declare(maps::type, spawns, goal, goal_radius);
    content::check_with(module, "rounds",
                        [&settings](Rules& rules) { check_modes(settings, rules); });
    content::doubt_with(module, "rounds", doubt_modes);
}

}  // namespace strake::rounds
