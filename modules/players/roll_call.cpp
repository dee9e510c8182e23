#include "roll_call.hpp"

#include "leaving.hpp"

namespace strake::players {
namespace {

constexpr System roll_call{
    .name = "players.roll_call", .period = Millis{30'000}, .budget = Millis{1000}};

/// Whether its deadline should have acted long ago.
bool has_lost_deadline(const Job& job, Entity player) {
    const auto due = job.due(player, deadline_key);
    return !due || *due + roll_call.period < job.now();
}

void call_connected(const Job& job, Entity player, Connection from) {
    // A link that is not counted is from before a crash, and its number may be another's by now.
    if (!is_counted(player)) {
        set_link(job, player, std::nullopt);
        end_player(job, player, "not_resumed", "");
        return;
    }
    const auto eye = player.get(viewpoint);
    // Changes nothing for an open connection, and has a closed one reported again.
    networking::bind(job, from, eye.value_or(player));
    if (eye) return;
    if (player.get(in_world)) {
        job.post({}, proceed, player);
    } else if (has_lost_deadline(job, player)) {
        end_player(job, player, "gate_timeout", waited_too_long);
    }
}

void call_player(Job& job, Entity player) {
    if (is_forgotten(player)) return;
    if (const auto from = player.get(link)) {
        call_connected(job, player, *from);
    } else if (!has_lost_deadline(job, player)) {
        return;
    } else if (player.get(presence) == Presence::leaving) {
        job.post({}, abandon, player);
    } else {
        end_player(job, player, "not_resumed", "");
    }
}

}  // namespace

void provide_roll_call(Module& module) {
    module.run(roll_call, type, call_player);
}

}  // namespace strake::players
