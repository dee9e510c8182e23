#include "meddler.hpp"

#include <stdexcept>

namespace strake::meddler {
namespace {

template <class T>
void append_to(Job& job, const Property<std::vector<T>>& list, const T& entry) {
    std::vector<T> all = job.world().get(list);
    all.push_back(entry);
    job.world().set(list, all);
}

void interfere(Job& job, std::string_view name, Entity subject, bool may_write) {
    const Entity world = job.world();
    interfere_at_random(job, name, subject, may_write);
    if (world.get(event) != name) return;
    const std::string what = world.get(deed);
    const std::optional<Entity> chosen = world.get(target);
    if (!may_write && chosen && chosen != subject) return;
    if (what == "refuse") refuse("vetoed", "not ", name);
    if (what == "throw") throw std::runtime_error("on purpose");
    world.reset(event);
    if (what == "destroy") chosen.value_or(subject).destroy();
    if (what == "move") {
        job.call(items::move, chosen.value_or(subject), world.get(destination).value_or(world));
    }
}

std::string spell_place(std::optional<Id> holder, items::Slot slot) {
    return holder ? cat(*holder, slot ? ":" : "", slot.value_or("")) : "-";
}

void subscribe_to_checks(Module& module) {
    module.on(items::may_create, [](Job& job, Entity holder, std::string_view, std::int64_t) {
        interfere(job, "creating", holder, false);
    });
    module.on(items::may_move, [](Job& job, Entity item, Entity, items::Slot, std::int64_t) {
        interfere(job, "moving", item, false);
    });
    module.on(items::may_destroy,
              [](Job& job, Entity item, std::int64_t) { interfere(job, "taking", item, false); });
    module.on(items::may_handle, [](Job& job, Entity, Entity item, Entity) {
        interfere(job, "handling", item, false);
    });
    module.on(items::may_open,
              [](Job& job, Entity, Entity bag) { interfere(job, "opening", bag, false); });
}

void subscribe_to_hooks(Module& module) {
    module.on(items::init, [](Job& job, Entity item, std::optional<Entity> source) {
        append_to(job, heard, cat("init ", item.id(), source ? cat(" from ", source->id()) : ""));
        if (job.world().get(mark) != 0) item.set(mark, job.world().get(mark));
        interfere(job, "init", item, true);
    });
    module.on(items::finish, [](Job& job, Entity item) {
        append_to(job, heard, cat("finish ", item.id(), " of ", item.get(items::stack)));
        interfere(job, "finish", item, true);
    });
    module.on(entities::moving, [](Job& job, Entity entity, std::optional<Entity>) {
        interfere(job, "entities.moving", entity, true);
    });
    module.on(
        entities::finish,
        [](Job& job, Entity entity) { interfere(job, "entities.finish", entity, true); }, -1);
}

void subscribe_to_notices(Module& module) {
    module.on(items::changed,
              [](Job& job, const items::Change& change) { append_to(job, changes, change); });
    module.on(items::moved, [](Job& job, Entity holder, const items::Change& change) {
        append_to(job, heard,
                  cat(holder.id(), " hears ", change.count, " ", change.proto, " ",
                      spell_place(change.from, change.from_slot), " > ",
                      spell_place(change.to, change.to_slot)));
    });
    module.on(
        items::moved,
        [](Job& job, Entity holder, const items::Change&) {
            interfere(job, "moved", holder, true);
        },
        1);
}

}  // namespace
}  // namespace strake::meddler

STRAKE_MODULE(meddler, module) {
    using namespace strake::meddler;
    module.needs(strake::items::api);
    module.declare(heard, changes, event, deed, target, destination, mark);
    subscribe_to_checks(module);
    subscribe_to_hooks(module);
    subscribe_to_notices(module);
    provide_chaos(module);
}
