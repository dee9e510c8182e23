#include "ledger.hpp"

#include <strake/api/storage.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(ledger, module) {
    using namespace ledger;
    module.define(box);
    module.define(thing);
    module.declare(durable, lazy, fleeting, rings);
    module.provide(ring,
                   [](Job& /*job*/, Entity entity) { entity.set(rings, entity.get(rings) + 1); });
    module.declare(at_load, arrivals);
    module.on(storage::pre_load,
              [heed = module.setting("pre_load", true)](Job& job, Entity entity) {
                  const std::string what = heed ? entity.get(at_load) : "";
                  if (what == "repair")
                      entity.set(at_load, cat("repaired with ", entity.children().size()));
                  if (what == "repair") job.create(thing, {}, entity);
                  if (what == "drop") entity.destroy();
                  if (what == "refuse") refuse("unfit", "not today");
                  if (what == "fault") throw std::logic_error("a bug in the hook");
              });
    module.provide(storage::Continuation{"ledger.arrived"},
                   [](Job& job, Id id, std::optional<std::string_view> failure, View context) {
                       job.world().set(arrivals, cat(job.world().get(arrivals), context.as_text(),
                                                     " ", failure.value_or("live"), ";"));
                       if (context == "unload") job.call(storage::unload, job.entity(id));
                   });
    module.on_prepare([name = module.setting<std::string>("prototype", "gem")](Task& task) {
        task.define_prototype(thing.name.view(), name, Value::map());
    });
}
