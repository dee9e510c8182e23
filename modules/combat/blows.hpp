// An attack on its way: whom it may hurt, whether and where it hits, and how hard.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// All that matters of the attacker and the weapon, for both may be gone when a projectile arrives.
struct Blow {
    Id attacker = 0;
    Id target = 0;
    std::string faction{};
    bool by_player = false;
    std::string cause{};
    std::int64_t damage = 0;
    std::int64_t accuracy = 0;
    bool stuns = false;
    std::vector<content::Reference> inflicts{};
    /// It counts only for `target`.
    std::optional<std::string> zone{};
    static constexpr auto fields =
        std::tuple{Field{"attacker", &Blow::attacker}, Field{"target", &Blow::target},
                   Field{"faction", &Blow::faction},   Field{"by_player", &Blow::by_player},
                   Field{"cause", &Blow::cause},       Field{"damage", &Blow::damage},
                   Field{"accuracy", &Blow::accuracy}, Field{"stuns", &Blow::stuns},
                   Field{"inflicts", &Blow::inflicts}, Field{"zone", &Blow::zone}};
};

/// A refusal that has not been thrown, since `assess` is asked often and mostly says no.
struct Objection {
    std::string code;
    std::string message;
};

/// Why one of this faction may not hurt a critter on `map`, by the content's rules.
std::optional<Objection> protection_of(const Job& job, Entity map, Entity target,
                                       std::string_view faction, bool by_player);

/// Rolls the damage. `weapon` is an item or the attacker itself. Refuses with `unknown_zone`.
Blow make_blow(const Job& job, Entity attacker, Entity weapon, Entity target,
               std::optional<std::string_view> zone);

/// False for a miss. A hook may have destroyed the victim.
bool strike(const Job& job, const Blow& blow, Entity victim);

void provide_blows(Module& module);

}  // namespace strake::combat
