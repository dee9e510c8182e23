#include "attitudes.hpp"

#include <algorithm>

#include <strake/api/content/doubts.hpp>
#include <strake/attempt.hpp>

namespace strake::ai {
namespace {

/// Short of hatred, so that a little goodwill from `regarding` can make peace.
constexpr std::int32_t towards_prey = -75;

bool lists(const std::vector<std::string>& factions, std::string_view side) {
    return std::ranges::find(factions, side) != factions.end();
}

void check_sides(content::Rules& rules, const content::Rule& critter) {
    std::vector<std::string> liked = critter.get(friends);
    if (std::string own = critter.get(critters::faction); !own.empty()) {
        liked.push_back(std::move(own));
    }
    for (const auto* key : {&enemies, &prey}) {
        for (const std::string& side : critter.get(*key)) {
            if (!lists(liked, side)) continue;
            rules.reject(critter, "has '", side, "' in ", key->name,
                         ", but that is its own faction or in ai.friends");
        }
    }
}

/// A script or a round may give a faction that content does not, so only a near miss is doubted.
void doubt_sides(const content::Rules& rules, content::Doubts& doubts) {
    const content::Words sides = content::words_of(rules, critters::type, critters::faction);
    for (const content::Rule& critter : rules.of(critters::type)) {
        for (const auto* key : {&friends, &enemies, &prey}) {
            for (const std::string& side : critter.get(*key)) {
                if (side == anybody) continue;
                doubts.expect_no_slip(critter, key->name, side, sides, "is no critter's faction");
            }
        }
    }
}

}  // namespace

Outlook::Outlook(Entity critter)
    : self_(critter),
      kind_(critter.get(behaviour)),
      faction_(critter.get(critters::faction)),
      leader_(critter.get(leader)),
      friends_(critter.get(friends)),
      enemies_(critter.get(enemies)),
      prey_(kind_ == Behaviour::hunt ? critter.get(prey) : std::vector<std::string>{}),
      enemy_at_(critter.get(enemy_at)) {}

bool Outlook::is_kin(Entity other, const std::string& side) const {
    return side == faction_ && (!side.empty() || other.proto() == self_.proto());
}

bool Outlook::is_hunted_by(Entity other) const {
    if (other.get(behaviour) != Behaviour::hunt) return false;
    const std::vector<std::string> eaten = other.get(prey);
    return lists(eaten, faction_) || lists(eaten, anybody);
}

std::int32_t Outlook::inborn(Entity other) const {
    const std::string side = other.get(critters::faction);
    if (other == leader_ || is_kin(other, side) || lists(friends_, side)) return max_attitude;
    if (lists(enemies_, side)) return -max_attitude;
    if (lists(prey_, side)) return towards_prey;
    if (lists(friends_, anybody)) return max_attitude;
    if (lists(enemies_, anybody) || kind_ == Behaviour::hostile) return -max_attitude;
    if (lists(prey_, anybody)) return towards_prey;
    return kind_ == Behaviour::flee && is_hunted_by(other) ? -max_attitude : 0;
}

std::int32_t Outlook::towards(Job& job, Entity other) const {
    const std::int32_t start = inborn(other);
    const std::int32_t adjusted = consult(job, regarding, self_, other, start).value_or(start);
    return std::clamp(adjusted, -max_attitude, max_attitude);
}

void provide_attitudes(Module& module) {
    module.declare(regarding);
    module.provide(attitude, [](Job& job, Entity critter, Entity other) {
        return Outlook{critter.expect(critters::type)}.towards(job, other.expect(critters::type));
    });
    content::check_with(module, "ai", [](content::Rules& rules) {
        for (const content::Rule& critter : rules.of(critters::type)) check_sides(rules, critter);
    });
    content::doubt_with(module, "ai", doubt_sides);
}

}  // namespace strake::ai
