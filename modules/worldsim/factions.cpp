// Relations: what content says, plus a change that shrinks with its age.
#include <algorithm>

#include "parts.hpp"

namespace strake::worldsim {
namespace {

struct Swing {
    std::int64_t by = 0;
    Millis at{0};
    static constexpr auto fields = std::tuple{Field{"by", &Swing::by}, Field{"at", &Swing::at}};
};

/// Of the world, by `pair_key`.
constexpr auto swings = state<std::map<std::string, Swing>>("worldsim.swings", Storage::durable);
/// To look one up without decoding all.
constexpr Property<View> raw_relations{relations.name};

struct Faction {
    std::string_view name;
    Prototype rule;
};

std::string pair_key(const Faction& of, const Faction& to) {
    return cat(of.name, " > ", to.name);
}

Faction expect_faction(const Job& job, std::string_view name) {
    if (const auto rule = find_rule(job, faction_type, name)) return {name, *rule};
    const auto names = job.call(content::prototypes, faction_type.name.view());
    const std::vector<std::string> known{names.begin(), names.end()};
    refuse("unknown_faction", "there is no faction '", printable(name), "'",
           did_you_mean(name, known));
}

std::int64_t at_rest(const Faction& of, const Faction& to) {
    View given = of.rule.get(raw_relations)[to.name];
    if (given.is_nil()) given = to.rule.get(raw_relations)[of.name];
    return given.is_nil() ? 0 : given.as_int();
}

/// What is left of it, as of the last whole point of drift, so that frequent changes lose no drift.
Swing swing_now(const Job& job, const Faction& of, const Faction& to) {
    const std::optional<Swing> swing = job.world().get(swings, pair_key(of, to));
    if (!swing) return {0, job.now()};
    const Millis step{of.rule.get(drift)};
    if (step == Millis{0}) return {swing->by, job.now()};
    const std::int64_t points = std::max(job.now() - swing->at, Millis{0}) / step;
    if (points >= std::abs(swing->by)) return {0, job.now()};
    return {swing->by + (swing->by > 0 ? -points : points), swing->at + (step * points)};
}

std::int64_t regard_of(const Job& job, const Faction& of, const Faction& to) {
    return std::clamp(at_rest(of, to) + swing_now(job, of, to).by, -max_regard, max_regard);
}

void shift_one_way(Job& job, const Faction& of, const Faction& to, std::int64_t asked) {
    const std::int64_t by =
        std::clamp(job.raise(shifting, of.name, to.name, asked), -2 * max_regard, 2 * max_regard);
    const std::int64_t before = regard_of(job, of, to);
    const std::int64_t after = std::clamp(before + by, -max_regard, max_regard);
    if (after == before) return;
    const Swing next{after - at_rest(of, to), swing_now(job, of, to).at};
    if (next.by == 0) {
        job.world().erase(swings, pair_key(of, to));
    } else {
        job.world().set(swings, pair_key(of, to), next);
    }
    job.raise(shifted, of.name, to.name, after);
    nudge_stories(job);
}

std::int64_t shift_relation(Job& job, std::string_view faction, std::string_view other,
                            std::int64_t by, std::optional<bool> one_way) {
    const Faction first = expect_faction(job, faction);
    const Faction second = expect_faction(job, other);
    shift_one_way(job, first, second, by);
    if (!one_way.value_or(false) && faction != other) shift_one_way(job, second, first, by);
    return regard_of(job, first, second);
}

std::map<std::string, Regards> list_factions(Job& job) {
    std::vector<Faction> all;
    for (const std::string_view name : job.call(content::prototypes, faction_type.name.view())) {
        all.push_back({name, job.prototype(faction_type, name)});
    }
    std::map<std::string, Regards> listed;
    for (const Faction& of : all) {
        Regards& row = listed[std::string{of.name}];
        for (const Faction& to : all) {
            if (const std::int64_t regard = regard_of(job, of, to)) row.emplace(to.name, regard);
        }
    }
    return listed;
}

}  // namespace

std::int64_t relation_between(const Job& job, std::string_view faction, std::string_view other) {
    const auto of = find_rule(job, faction_type, faction);
    const auto to = of ? find_rule(job, faction_type, other) : std::nullopt;
    return of && to ? regard_of(job, {faction, *of}, {other, *to}) : 0;
}

void provide_factions(Module& module) {
    module.define(faction_type);
    module.declare(faction_type, relations, drift);
    module.declare(swings);
    module.declare(shifting);
    module.declare(shifted);
    module.provide(relation, [](Job& job, std::string_view faction, std::string_view other) {
        const Faction of = expect_faction(job, faction);
        return regard_of(job, of, expect_faction(job, other));
    });
    module.provide(shift, shift_relation);
    module.provide(factions, list_factions);
}

}  // namespace strake::worldsim
