#include "ledger.hpp"

#include <strake/module.hpp>

STRAKE_MODULE(ledger, module) {
    using namespace ledger;
    module.define(box);
    module.define(thing);
    module.declare(durable, lazy, fleeting, rings);
    module.provide(ring,
                   [](Job& /*job*/, Entity entity) { entity.set(rings, entity.get(rings) + 1); });
    module.on_prepare([name = module.setting<std::string>("prototype", "gem")](Task& task) {
        task.define_prototype(name, thing.name.view(), Value::map());
    });
}
