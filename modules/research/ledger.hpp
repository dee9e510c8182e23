// One faction's progress. Each faction has an entity and a lock of its own, from its first write.
#pragma once

#include <strake/api/research.hpp>

namespace strake::research {

inline constexpr EntityType ledger_type{"research.ledger"};

struct Node {
    std::string name;
    Prototype rule;
};

/// Empty if content has no such node, or no longer.
std::optional<Node> find_node(const Job& job, std::string_view name);
Node expect_node(const Job& job, std::string_view name);

class Ledger {
public:
    /// The empty faction has no progress, and a write to it is refused with `no_faction`.
    Ledger(const Job& job, std::string_view faction);
    /// Of an entity of `ledger_type`; empty if it is gone.
    static std::string faction_of(Entity record);

    const std::string& faction() const { return faction_; }
    std::int64_t era() const;
    bool knows(std::string_view node) const;
    bool knows(const Node& node) const;
    State state(const Node& node) const;
    /// At most the node's `study_time`.
    std::int64_t studied(const Node& node) const;
    bool submitted(const Node& node) const;
    /// Whether the study is done and the prototype is not in.
    bool awaits_prototype(const Node& node) const;

    /// Refuses with `known`, or with `locked` for its era or a prerequisite that is not `promised`.
    void expect_unlocked(const Node& node, const std::vector<std::string>& promised = {}) const;
    /// Refuses with `studied`.
    void expect_unstudied(const Node& node) const;

    /// Both complete the node once it lacks nothing.
    void add_study(const Node& node, std::int64_t ms, std::optional<Entity> by);
    void add_prototype(const Node& node, Entity by);
    /// Does nothing if it was completed before.
    void complete(const Node& node, std::optional<Entity> by);
    void forget(std::optional<std::string_view> node);
    void set_era(std::int64_t number);

    std::map<Entity, Role> appointments() const;
    std::optional<Role> appointment(Entity member) const;
    void appoint(Entity member, std::optional<Role> role);

private:
    Entity record();
    bool is_locked(const Node& node) const;

    const Job& job_;
    std::string faction_;
    std::optional<Entity> record_;
};

}  // namespace strake::research
