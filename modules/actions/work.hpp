// The action that a critter has under way.
#pragma once

#include <strake/api/actions.hpp>
#include <strake/api/critters/activity.hpp>
#include <strake/api/items/spending.hpp>
#include <strake/cell.hpp>
#include <strake/module.hpp>

namespace strake::actions {

using critters::halt;
using critters::is_able;
using critters::is_walking;
using items::holds;

struct Work {
    std::string name;
    Target target{};
    bool reserves = false;
    std::int32_t reach = 0;
    std::string handler{};
    Value context{};
    /// How the actor stood at the start.
    std::optional<Entity> place{};
    std::optional<Cell> at{};
    std::optional<Entity> in_hand{};
    static constexpr auto fields =
        std::tuple{Field{"name", &Work::name},         Field{"target", &Work::target},
                   Field{"reserves", &Work::reserves}, Field{"reach", &Work::reach},
                   Field{"handler", &Work::handler},   Field{"context", &Work::context},
                   Field{"place", &Work::place},       Field{"at", &Work::at},
                   Field{"in_hand", &Work::in_hand}};
};

/// Only critters have it, but any entity may be asked.
inline constexpr Property<std::optional<Work>> work{.name = "actions.work",
                                                    .loader = content::forbidden};

inline bool is_working(Entity entity) {
    return !entity.get(work.name).is_nil();
}

/// Refuses with `unable` or `busy`.
void expect_idle(Entity actor);
/// For an id that a player chose. Refuses with `unseen` unless the actor holds or notices it.
Entity expect_known(Entity actor, Entity thing);
/// Also refuses with `too_far`. `cells` replaces the thing's own `reach`.
Entity expect_at_hand(Job& job, Entity actor, Entity thing, std::optional<std::int32_t> cells = {});
/// Refuses with `reserved` if another's action has reserved it.
void expect_unreserved(Entity actor, Entity target);

/// False if it had no action.
bool interrupt(Job& job, Entity actor, Ending why);
/// Interrupts the action, if there is one, unless all is still as it needs.
void review_work(Job& job, Entity actor);

void provide_work(Module& module);

}  // namespace strake::actions
