// What types and bounds cannot say about the module's content.
#include <algorithm>
#include <set>

#include <strake/api/critters/standing.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players/door.hpp>
#include <strake/plain_text.hpp>

#include "sites.hpp"

namespace strake::worldsim {
namespace {

using content::Rule;
using content::Rules;

constexpr std::int64_t min_span = 100;
constexpr std::int64_t max_span = 1'000'000'000'000;
constexpr std::int32_t max_coordinate = 65'535;

std::vector<Rule> at_most(Rules& rules, const EntityType& type, std::size_t limit) {
    std::vector<Rule> all = rules.of(type);
    if (all.size() > limit) {
        rules.reject(all[limit], "is one too many: there may be ", limit, " of type ", type.name);
    }
    return all;
}

void check_range(Rules& rules, const Rule& rule, std::string_view what, std::int64_t value,
                 std::int64_t low, std::int64_t high) {
    if (value >= low && value <= high) return;
    rules.reject(rule, "has ", value, " for ", what, ", which must be from ", low, " to ", high);
}

void check_text(Rules& rules, const Rule& rule, std::string_view what, std::string_view text,
                std::size_t max_bytes) {
    try {
        check_plain_text(text, max_bytes, what);
    } catch (const Refusal& cause) {
        rules.reject(rule, "has a bad text: ", cause.what());
    }
}

/// Returns the names of the phases of the day.
std::vector<std::string> check_calendar(Rules& rules) {
    std::vector<DayPhase> phases = default_day_phases();
    for (const Rule& rule : at_most(rules, calendar_type, 1)) {
        if (rule.has(day_phases)) phases = rule.get(day_phases);
        std::set<std::string> seen;
        double last = -1;
        for (const DayPhase& phase : phases) {
            check_text(rules, rule, "a phase's name", phase.name, max_fact_name);
            if (!seen.insert(phase.name).second) {
                rules.reject(rule, "has the phase '", phase.name, "' twice");
            }
            if (phase.hour < 0 || phase.hour >= hours_a_day || phase.hour <= last) {
                rules.reject(rule, "has '", phase.name, "' at hour ", phase.hour,
                             "; hours must rise, from 0 to below 24");
            }
            if (phase.light < 0 || phase.light > 1) {
                rules.reject(rule, "has a light of ", phase.light, ", which must be from 0 to 1");
            }
            last = phase.hour;
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(phases, std::back_inserter(names), &DayPhase::name);
    return names;
}

void check_factions(Rules& rules) {
    for (const Rule& rule : at_most(rules, faction_type, max_factions)) {
        for (const auto& [other, regard] : rule.get(relations)) {
            rules.expect(rule, relations, other, faction_type);
            check_range(rules, rule, "a relation", regard, -max_regard, max_regard);
        }
    }
}

void check_minds(Rules& rules) {
    std::set<std::string> owners;
    for (const Rule& rule : rules.of(faction_type)) owners.insert(rule.name());
    for (const Rule& rule : rules.of(critters::type)) {
        owners.insert({rule.name(), rule.get(critters::faction)});
        for (const auto& key : {on_theft, on_attack, on_ally_attacked}) {
            if (const auto kind = rule.get(key)) rules.expect(rule, key, kind->name, memory_type);
        }
    }
    for (const Rule& rule : rules.of(items::type)) {
        const std::string name = rule.get(owner);
        if (name.empty() || owners.contains(name)) continue;
        const std::vector<std::string> known{owners.begin(), owners.end()};
        rules.reject(rule, "is owned by '", printable(name),
                     "', which is no critter prototype or faction", did_you_mean(name, known));
    }
}

Roads check_sites(Rules& rules) {
    Roads roads;
    for (const Rule& rule : at_most(rules, site_type, max_sites)) {
        const std::optional<content::Reference> map = rule.get(site_map);
        if (map) rules.expect(rule, site_map, map->name, maps::type);
        if (map.has_value() != rule.has(site_cell)) {
            rules.reject(rule, "needs both 'worldsim.map' and 'worldsim.at', or neither");
        }
        for (const auto& key : {site_cell, site_gate}) {
            const Cell at = rule.get(key).value_or(Cell{});
            check_range(rules, rule, "a column", at.x, 0, max_coordinate);
            check_range(rules, rule, "a row", at.y, 0, max_coordinate);
        }
        std::map<std::string, std::int64_t> given = rule.get(routes);
        for (auto& [to, span] : given) {
            rules.expect(rule, routes, to, site_type);
            if (to == rule.name()) rules.reject(rule, "has a route to itself");
            check_range(rules, rule, "a route's time", span, min_span, max_span);
            span = std::clamp(span, min_span, max_span);
        }
        roads.add(rule.name(), given);
    }
    return roads;
}

void check_traveller(Rules& rules, const Rule& rule, const Roads& roads) {
    if (!rule.has(traveller_critter) || !rule.has(itinerary)) {
        rules.reject(rule, "needs 'worldsim.critter' and 'worldsim.itinerary'");
        return;
    }
    rules.expect(rule, traveller_critter, rule.get(traveller_critter).name, critters::type);
    for (const auto& [proto, count] : rule.get(carries)) {
        const std::optional<Rule> item = rules.expect(rule, carries, proto, items::type);
        const bool is_single = item && !item->get(items::stackable);
        check_range(rules, rule, "a count", count, 1,
                    is_single ? items::max_added_singles : max_span);
    }
    const std::vector<content::Reference> stops = rule.get(itinerary);
    if (stops.empty()) rules.reject(rule, "has an empty itinerary");
    for (const content::Reference& stop : stops) {
        const std::string& first = stops.front().name;
        if (!rules.expect(rule, itinerary, stop.name, site_type)) return;
        if (stop.name == first || roads.first_leg(first, stop.name)) continue;
        rules.reject(rule, "has no route from '", first, "' to '", stop.name, "'");
    }
}

class StoryCheck {
public:
    StoryCheck(Rules& rules, const Rule& rule, const std::vector<std::string>& times_of_day)
        : rules_(rules), rule_(rule), times_of_day_(times_of_day) {}

    void run() {
        check_conditions(story_when, rule_.get(story_when));
        check_effects(story_opening, rule_.get(story_opening));
        check_effects(story_closing, rule_.get(story_closing));
        const std::vector<StoryPhase> phases = rule_.get(story_phases);
        std::vector<std::string> names{std::string{story_end}};
        for (const StoryPhase& phase : phases) {
            check_text(rules_, rule_, "a phase's name", phase.name, max_fact_name);
            if (std::ranges::find(names, phase.name) != names.end()) {
                rules_.reject(rule_, "has a phase named '", phase.name, "', which is taken");
            }
            names.push_back(phase.name);
        }
        for (const StoryPhase& phase : phases) check_phase(phase, names);
    }

private:
    void check_word(std::string_view what, const std::string& word,
                    const std::vector<std::string>& known) {
        if (std::ranges::find(known, word) != known.end()) return;
        rules_.reject(rule_, "names '", printable(word), "', which is no ", what,
                      did_you_mean(word, known));
    }

    void check_phase(const StoryPhase& phase, const std::vector<std::string>& names) {
        const std::vector<Branch> branches = phase.branches.value_or(std::vector<Branch>{});
        if (phase.effects) check_effects(story_phases, *phase.effects);
        if (phase.lasts) check_range(rules_, rule_, "'lasts'", phase.lasts->count(), 0, max_span);
        if (phase.then) check_word("phase of it", *phase.then, names);
        if (phase.then && !phase.lasts && !branches.empty()) {
            rules_.reject(rule_, "has 'then' beside branches in '", phase.name,
                          "', but no 'lasts'");
        }
        for (const Branch& branch : branches) {
            check_conditions(story_phases, branch.when);
            check_word("phase of it", branch.to, names);
        }
    }

    template <class Key>
    void check_conditions(const Key& key, const Conditions& when) {
        for (const std::string& phase : when.during.value_or(std::vector<std::string>{})) {
            check_word("phase of the day", phase, times_of_day_);
        }
        check_range(rules_, rule_, "'from_day'", when.from_day.value_or(1), 1, max_span);
        check_range(rules_, rule_, "'players'", when.players.value_or(1), 0, max_span);
        if (when.on) rules_.expect(rule_, key, *when.on, maps::type);
        if (!when.relation) return;
        rules_.expect(rule_, key, when.relation->faction, faction_type);
        rules_.expect(rule_, key, when.relation->other, faction_type);
        const std::int64_t least = when.relation->min.value_or(-max_regard);
        check_range(rules_, rule_, "'min'", least, -max_regard, max_regard);
        check_range(rules_, rule_, "'max'", when.relation->max.value_or(max_regard), least,
                    max_regard);
    }

    template <class Key>
    void check_effects(const Key& key, const std::vector<Effect>& all) {
        for (const Effect& effect : all) check_effect(key, effect);
    }

    template <class Key>
    void check_effect(const Key& key, const Effect& effect) {
        const std::array given{effect.publish.has_value(), effect.retract.has_value(),
                               effect.spawn.has_value(),   effect.clear.has_value(),
                               effect.shift.has_value(),   effect.announce.has_value()};
        if (std::ranges::count(given, true) != 1) {
            rules_.reject(rule_, "has an effect that is not just one of publish, retract, spawn, ",
                          "clear, shift and announce");
        }
        if (effect.publish) {
            check_text(rules_, rule_, "a fact's name", *effect.publish, max_fact_name);
        } else if (effect.secret || !effect.value.is_nil()) {
            rules_.reject(rule_, "has 'value' or 'secret' in an effect that publishes nothing");
        }
        if (effect.announce) {
            check_text(rules_, rule_, "an announcement", *effect.announce,
                       players::max_announcement_size);
        }
        if (effect.shift) {
            rules_.expect(rule_, key, effect.shift->faction, faction_type);
            rules_.expect(rule_, key, effect.shift->other, faction_type);
            check_range(rules_, rule_, "'by'", effect.shift->by, -2 * max_regard, 2 * max_regard);
        }
        if (!effect.spawn) return;
        rules_.expect(rule_, key, effect.spawn->proto, critters::type);
        check_range(rules_, rule_, "'count'", effect.spawn->count.value_or(1), 1, max_cast);
        const std::optional<Rule> site = rules_.expect(rule_, key, effect.spawn->site, site_type);
        if (site && !site->has(site_map)) {
            rules_.reject(rule_, "spawns at '", site->name(), "', which is on no map");
        }
    }

    Rules& rules_;
    const Rule& rule_;
    const std::vector<std::string>& times_of_day_;
};

}  // namespace

void check_content(Rules& rules) {
    const std::vector<std::string> times_of_day = check_calendar(rules);
    check_factions(rules);
    check_minds(rules);
    const Roads roads = check_sites(rules);
    for (const Rule& rule : rules.of(traveller_type)) check_traveller(rules, rule, roads);
    for (const Rule& rule : at_most(rules, story_type, max_stories)) {
        StoryCheck{rules, rule, times_of_day}.run();
    }
}

}  // namespace strake::worldsim
