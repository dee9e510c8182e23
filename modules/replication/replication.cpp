// Sends each player its view as it is committed. Who sees what is all in the registry.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/api/replication.hpp>
#include <strake/internal/wire.hpp>
#include <strake/module.hpp>
#include <strake/msgpack.hpp>

#include "crowds.hpp"
#include "encoding.hpp"
#include "follower.hpp"
#include "recipients.hpp"
#include "viewpoints.hpp"

namespace strake::replication {
namespace {

constexpr Operation<void()> refresh_everyone{"replication.refresh_everyone"};

/// Uses none of `viewers`, `maps::sees`, `maps::seen_by` and the numbers, on which deltas rely.
void send_audit(Job& job, Actor player) {
    const auto connection = player.get(players::connection);
    if (!connection) refuse("not_online", "entity ", player.id(), " is no player who is online");
    // What observers send precedes what the job sends, so a fresh view arrives before the audit.
    job.call(refresh, player);
    const auto place = player.holder();
    std::vector<Entity> seen;
    if (place && place->is(maps::type)) seen = job.call(maps::visible, player);
    std::vector<Shown> view;
    add_scope(view, job.world(), player);
    add_surroundings(view, player, seen);

    std::string out;
    wire::write_start(out, wire::Tag::audit, 1);
    write_entities(out, view, nullptr);
    networking::send(job, *connection, out);
}

void show_event(Job& job, Entity entity, std::string_view name, std::optional<View> data) {
    std::string out;
    wire::write(out, wire::Tag::event, {entity.id(), name, data.value_or(View{})});
    if (out.size() > max_event_bytes) {
        refuse("too_large", "the event has ", out.size(), " bytes, and the limit is ",
               max_event_bytes);
    }
    // What a client could not read would end the connection of everyone who is watching.
    unpack(out, job.scratch());
    const Recipients recipients = recipients_of(job, entity);
    if (recipients.everyone) {
        networking::send_to_all(job, out);
    } else {
        networking::send(job, recipients.list(job), out);
    }
}

}  // namespace
}  // namespace strake::replication

STRAKE_MODULE(replication, module) {
    using namespace strake;
    using namespace strake::replication;
    module.offers(api);
    module.needs(networking::api, players::api, maps::api, critters::api);
    // So that it works without the modules that own them.
    module.declare(content::audience, items::slots);

    auto& numbers = module.keep<Numbers>();
    Numbers::declare(module);
    declare_viewpoints(module);
    declare_crowds(module);
    follow_commits(module, numbers);
    module.provide(audit, send_audit);
    module.provide(show, show_event);

    module.provide(refresh_everyone, [&numbers](Job& job) {
        numbers.adopt(job);
        for (const Entity player : job.call(players::viewpoints)) job.post({}, refresh, player);
    });
    module.on(schema_changed, [](Job& job) {
        Numbers::extend(job);
        job.post({}, refresh_everyone);
    });
    module.on_activate([](Task& task) {
        task.run(Numbers::extend);
        task.call(refresh_everyone);
    });
}
