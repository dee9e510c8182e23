// The game of the crowd benchmarks: players stand still and keep writing one public value.
#include <strake/api/critters.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr Property<std::optional<Cell>> position{.name = "crowd.position",
                                                 .audience = Audience::public_,
                                                 .bounds = {2, 2},
                                                 .writers = Callers::players};

void stand(Job& job, Actor player, Cell at) {
    job.call(critters::transfer, player, player.holder().value(), at);
}
}  // namespace

STRAKE_MODULE(crowd, module) {
    module.needs(critters::api);
    module.declare(critters::type, position);
    module.provide("crowd.stand", stand, {{"player", "at"}, "Take your place", Callers::players});
}
