// The side of a playing bot that fights.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "scene.hpp"
#include "tally.hpp"

namespace strake::bot {

class Hunter {
public:
    explicit Hunter(Tally& tally) : tally_(tally) {}

    void hear(const client::ViewEvent& event, const client::Mirror& mirror);

    /// Fights what attacks it from nearby. Like `hunt`, it gives nothing if there is nothing to do.
    std::optional<Move> defend(Scene& scene);
    /// Eats, loots and goes after prey, once it has a weapon or is to go `bare_handed`.
    std::optional<Move> hunt(Scene& scene, bool bare_handed);

private:
    Things prey_in(const Scene& scene) const;
    Move attack(Scene& scene, const MirroredEntity& prey);
    std::optional<Move> loot(Scene& scene);
    Move pick_up(Id item);
    /// The move, after whose refusal the entity is left alone.
    Move or_shun(Move move, Id entity);

    Tally& tally_;
    /// What it may not attack, wield, eat or take. Forgotten on another map.
    std::set<Id> shunned_;
    Id map_ = 0;
    /// How many more moves it spends on what its last kill has left.
    int looting_ = 0;
    /// What it has found in a container, and is still to take.
    std::vector<Id> spoils_;
    /// Its last blow did not reach, though the prey seemed near enough.
    bool must_close_in_ = false;
};

}  // namespace strake::bot
