#include "door.hpp"

#include <strake/api/operators.hpp>
#include <strake/api/players/door.hpp>
#include <strake/internal/wire.hpp>
#include <strake/plain_text.hpp>

#include "countdown.hpp"
#include "player.hpp"

namespace strake::players {
namespace {

/// Of the world.
constexpr Property<std::optional<std::string>> maintenance_message{
    "players.maintenance_message", Audience::server, Storage::durable, {}, content::forbidden};

constexpr Gauge in_maintenance{"maintenance"};

void make_announcement(Job& job, std::string_view text) {
    check_plain_text(text, max_announcement_size, "the announcement");
    tell_everyone(job, text);
}

void set_maintenance(Job& job, bool on, std::optional<std::string_view> message) {
    if (message) check_plain_text(*message, max_announcement_size, "the message");
    const std::string text{
        message.value_or("the server is closed for maintenance; try again later")};
    if (on != job.world().get(maintenance_message).has_value())
        job.add(in_maintenance, on ? 1 : -1);
    job.world().set(maintenance_message, on ? std::optional{text} : std::nullopt);
}

Door state_of_door(Job& job) {
    return {job.world().get(maintenance_message), seconds_until_shutdown(job)};
}

}  // namespace

void provide_door(Module& module) {
    module.declare(maintenance_message);
    module.declare(in_maintenance);
    module.provide(announce, make_announcement);
    module.provide(maintenance, set_maintenance);
    module.provide(door, state_of_door);
    module.on_boot([](Task& task) {
        const bool on = task.call(door).maintenance.has_value();
        task.host().set(in_maintenance, on ? 1 : 0);
        if (on) task.host().warn("only staff can log in, until `players.maintenance false`");
    });
}

void tell_everyone(const Job& job, std::string_view text) {
    std::string message;
    wire::write(message, wire::Tag::client_call,
                {0, announcement.name.view(), job.scratch().list({text})});
    networking::send_to_all(job, message);
}

bool is_staff(const Job& job, Entity owner) {
    return operators::role_of(job, owner) >= operators::Role::moderator;
}

void heed_maintenance(const Job& job, Entity owner) {
    const auto message = job.world().get(maintenance_message);
    if (!message || is_staff(job, owner)) return;
    const auto player = find_player(job, owner);
    if (!player || player->get(presence) > Presence::lingering) refuse("maintenance", *message);
}

}  // namespace strake::players
