// What one critter thinks of another.
#pragma once

#include <string>
#include <vector>

#include "parts.hpp"

namespace strake::ai {

/// A critter's keys, read once for judging many others.
class Outlook {
public:
    explicit Outlook(Entity critter);

    /// From the keys alone.
    std::int32_t inborn(Entity other) const;
    /// As the subscribers of `regarding` leave it.
    std::int32_t towards(Job& job, Entity other) const;
    bool is_enemy(Job& job, Entity other) const { return towards(job, other) <= enemy_at_; }
    bool is_friend(Job& job, Entity other) const { return towards(job, other) >= friend_at; }
    /// Of its faction; or, if neither has one, of its prototype.
    bool is_kin(Entity other) const { return is_kin(other, other.get(critters::faction)); }

private:
    bool is_kin(Entity other, const std::string& side) const;
    bool is_hunted_by(Entity other) const;

    Entity self_;
    Behaviour kind_;
    std::string faction_;
    std::optional<Entity> leader_;
    std::vector<std::string> friends_;
    std::vector<std::string> enemies_;
    std::vector<std::string> prey_;
    std::int32_t enemy_at_;
};

}  // namespace strake::ai
