#include "keepsakes.hpp"

#include <strake/api/items/events.hpp>
#include <strake/api/storage.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(keepsakes, module) {
    using namespace strake;
    using namespace strake::keepsakes;
    module.declare(anything, favourite, debts, portrait, sulking);
    module.provide(owe, [](Job& /*job*/, Entity debtor, Entity creditor, std::int64_t amount) {
        debtor.set(debts, creditor, amount);
    });
    module.provide(paint, [](Task& task, Id id, const std::string& text) {
        const Resource painted = task.host().put_resource(text, true);
        task.run([&](Job& job) { job.entity(id).set(portrait, painted); });
    });
    const auto sulk = [](Job& job, const auto& /*subject*/) {
        if (job.world().get(sulking)) refuse("sulking", "not today");
    };
    module.on(items::changed, sulk);
    module.on(storage::pre_load, sulk);
}
