// The console's versions of the operations on one player. They take a name, and heed roles.
#include "moderation.hpp"

#include <strake/api/operators.hpp>
#include <strake/api/players/door.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/plain_text.hpp>

#include "door.hpp"
#include "player.hpp"

namespace strake::players {
namespace {

using operators::Who;
using Reason = std::optional<std::string_view>;

Entity player_to_handle(const Job& job, const Who& who) {
    const std::optional<Id> id = who.id();
    const auto player = id ? player_of(job, job.entity(*id)) : job.call(get, who.text).player;
    if (!player) refuse("not_online", who.text, " is not logged in; see players.list");
    if (const auto owner = player->get(account)) operators::require_authority(job, *owner);
    return *player;
}

template <class R, class... Rest>
void provide_by_name(Module& module, const Operation<R(Entity, Rest...)>& operation,
                     Callers callers) {
    module.provide(
        TaskOperation<R(Who, Rest...)>{operation.name,
                                       {operation.about.params, operation.about.help, callers}},
        [&operation](Task& task, const Who& who, const Rest&... rest) {
            return task.run(
                [&](Job& job) { return job.call(operation, player_to_handle(job, who), rest...); });
        });
}

void kick_by_name(Task& task, const Who& who, Reason reason) {
    if (reason) check_plain_text(*reason, max_announcement_size, "the reason");
    task.run([&](Job& job) { job.call(kick, player_to_handle(job, who), reason); });
}

std::int64_t kick_all_but_staff(Task& task, Reason reason) {
    if (reason) check_plain_text(*reason, max_announcement_size, "the reason");
    std::int64_t count = 0;
    for (const Entity listed : task.run([](Job& job) { return job.list(type); })) {
        if (task.cancelled()) refuse("cancelled", "it was cancelled after ", count, " players");
        count += task.run([&](Job& job) {
            const auto player = job.find(listed.id());
            const auto owner = player ? if_alive(player->get(account)) : std::nullopt;
            if (!player || !owner || is_staff(job, *owner)) return 0;
            job.call(kick, *player, reason);
            return 1;
        });
    }
    return count;
}

}  // namespace

void provide_moderation(Module& module) {
    module.provide(kick.name, kick_by_name,
                   {kick.about.params, kick.about.help, Callers::moderators});
    module.provide("players.kick_all", kick_all_but_staff,
                   {{"reason"}, "Kick everyone but moderators and admins, and count them"});
    provide_by_name(module, proceed, Callers::moderators);
    provide_by_name(module, release, Callers::moderators);
    provide_by_name(module, spectate, Callers::moderators);
    provide_by_name(module, switch_to, Callers::admins);
}

}  // namespace strake::players
