// Declares what `networking` does, and opens no socket. The harness reads its channel.
#include "stand_in.hpp"

#include <strake/module.hpp>

STRAKE_MODULE(networking, module) {
    using namespace strake;
    using namespace strake::networking;
    static constexpr Property<std::vector<ConnectionInfo>> open{"networking.open"};
    module.offers(api);
    module.declare(outbound);
    module.declare(closed);
    module.declare(round_trip_changed);
    module.declare(open);
    module.provide(testing::report_closed,
                   [](Job& job, Entity entity, Connection connection, std::string_view cause) {
                       job.raise(closed, entity, connection, cause);
                   });
    module.provide(
        testing::report_connections,
        [](Job& job, const std::vector<ConnectionInfo>& all) { job.world().set(open, all); });
    module.provide(connections, [](Task& task) {
        return task.run([](Job& job) { return job.world().get(open); });
    });
}
