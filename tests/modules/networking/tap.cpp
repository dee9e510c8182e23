// Shows what `networking` tells the world.
#include <strake/api/networking.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(tap, module) {
    using namespace strake;
    using networking::Connection;
    static constexpr EntityType post{"post"};
    static constexpr Property<std::string> heard{"tap.heard"};
    static constexpr Property<std::optional<Millis>> round_trip{"tap.round_trip"};
    static constexpr Property<std::int64_t> count{"tap.count"};
    module.define(post);
    module.declare(heard, round_trip, count);

    module.on(networking::closed, [](Job&, Entity entity, Connection, std::string_view cause) {
        entity.set(heard, cat(entity.get(heard), cause));
    });
    module.on(networking::round_trip_changed, [](Job&, Entity entity, Connection, Millis time) {
        entity.set(round_trip, std::optional{time});
    });
    module.provide("tap.post", [](Job& job) { return job.create(post); },
                   {{}, "Something to bind"});
    module.provide("tap.peer",
                   [](Job&, const networking::Peer& peer) {
                       return cat(peer.address, " ", name_of(peer.transport));
                   },
                   {{"connection"}, "The caller's address and transport", Callers::clients});
    module.provide("tap.count",
                   [](Job& job, Connection) {
                       job.world().set(count, job.world().get(count) + 1);
                       return job.world().get(count);
                   },
                   {{"connection"}, "How often this has been called", Callers::clients});
    module.provide("tap.echo", [](Job&, Connection, Bytes bytes) { return bytes; },
                   {{"connection", "bytes"}, "The same bytes", Callers::clients});
}
