#include "loading.hpp"

#include <strake/api/critters/loading.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>

#include "recovery.hpp"
#include "riders.hpp"
#include "walking.hpp"

namespace strake::critters {
namespace {

/// While the subscribers of `storage::pre_load` run.
constexpr Property<bool> pre_loading{.name = "critters.pre_loading", .loader = content::forbidden};
/// It has come from disk without a holder, and gets its `init` once it has a place.
constexpr Property<bool> awaits_place{.name = "critters.awaits_place",
                                      .loader = content::forbidden};

constexpr int first_of_all = -1'000'000;
constexpr int last_of_all = 1'000'000;

using CritterStep = void (*)(Job&, Entity);

/// An earlier subscriber may have destroyed it.
auto for_critters(CritterStep step) {
    return [step](Job& job, Entity entity, auto... /*rest*/) {
        if (entity.exists() && entity.is(type)) step(job, entity);
    };
}

void hold_in_place(Job& /*job*/, Entity critter) {
    if (!critter.get(pre_loading)) return;
    refuse("pre_loading", "critter ", critter.id(),
           " cannot be moved during its pre-load; do that in critters.loaded");
}

/// One that is loaded by itself has been taken from its holder without any event.
void leave_old_place(Job& job, Entity critter) {
    if (critter.holder()) return;
    cut_stale_ties(job, critter);
    set_down(job, critter);
    abandon_walk(job, critter, Ending::transferred);
}

void announce_return(Job& job, Entity critter) {
    job.raise(init, critter, false);
    if (critter.exists()) job.raise(loaded, critter);
}

void come_back(Job& job, Entity critter) {
    if (!critter.holder()) {
        critter.set(awaits_place, true);
        return;
    }
    resume_critter(job, critter);
    announce_return(job, critter);
}

void take_place(Job& job, Entity critter) {
    if (!critter.get(awaits_place)) return;
    critter.reset(awaits_place);
    announce_return(job, critter);
}

}  // namespace

void provide_loading(Module& module) {
    module.declare(type, pre_loading, awaits_place);
    module.declare(pre_load);
    module.declare(loaded);
    module.declare(unloading);
    module.on(storage::pre_load,
              for_critters([](Job&, Entity critter) { critter.set(pre_loading, true); }),
              first_of_all);
    module.on(storage::pre_load,
              for_critters([](Job& job, Entity critter) { job.raise(pre_load, critter); }));
    module.on(storage::pre_load,
              for_critters([](Job&, Entity critter) { critter.reset(pre_loading); }), last_of_all);
    module.on(entities::moving, for_critters(hold_in_place), first_of_all);
    module.on(maps::placed, for_critters(hold_in_place), first_of_all);

    module.on(storage::loaded, for_critters(leave_old_place), first_of_all);
    module.on(storage::restored, for_critters(come_back));
    module.on(maps::placed, for_critters(take_place), last_of_all);
    module.on(joined, for_critters(take_place), first_of_all);
    module.on(storage::unloading,
              for_critters([](Job& job, Entity critter) { job.raise(unloading, critter); }));
}

}  // namespace strake::critters
