// Properties of every audience, and operations that show how calls arrive.
#include "probe.hpp"

#include <strake/api/accounts.hpp>
#include <strake/api/networking.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(probe, module) {
    using namespace probe;
    using networking::Connection;
    module.declare(for_server, for_owner, for_all, notes, skills);
    module.declare(seen_as);
    module.define(charm);
    module.on(maps::looking, [](Job&, Entity, Entity target, maps::Visibility mode) {
        return target.get(maps::concealed) ? target.get(seen_as) : mode;
    });
    module.on(entities::moving, [](Job&, Entity entity, std::optional<Entity>) {
        if (entity.get(for_server) == "rooted") refuse("rooted", "it has taken root");
    });

    using Text = std::string_view;
    module.provide("probe.authenticate",
                   [](Task& task, Text name, Text password, Text address) {
                       return task.call(accounts::authenticate, name, password, address);
                   },
                   {{"name", "password", "address"}, "A login's check, as if from this address"});
    module.provide("probe.connection", [](Job&, Connection from) { return from; },
                   {{"connection"}, "The caller's connection", Callers::clients});
    module.provide("probe.blob",
                   [](Job&, Connection, std::uint32_t size) { return Bytes{pattern(size)}; },
                   {{"connection", "size"}, "A reply of this size", Callers::clients});
    module.provide("probe.actor", [](Job&, Actor actor) { return actor.id(); },
                   {{"actor"}, "The caller's critter", Callers::players});
    module.provide("probe.fault", [](Job&, Actor) { throw std::logic_error("an inner detail"); },
                   {{"actor"}, "A bug", Callers::players});
    module.provide("probe.task", [](Task&, Actor) {}, {{"actor"}, "No job", Callers::players});
}
