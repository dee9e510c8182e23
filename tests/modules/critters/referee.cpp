#include "referee.hpp"

#include <stdexcept>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

namespace strake::referee {
namespace {

void note(Job& job, Entity critter, std::string_view what) {
    if (critter.get(label).empty()) return;
    std::vector<std::string> lines = job.world().get(diary);
    lines.push_back(cat(critter.get(label), " ", what));
    job.world().set(diary, lines);
}

void veto(Entity critter, std::string_view what) {
    if (critter.get(forbidden) == what) refuse("forbidden", "the referee forbids it");
}

void spring(Job& job, Entity walker, Entity trigger, bool entering) {
    const std::string kind = entering ? trigger.get(trap) : "";
    if (kind == "stop") job.call(critters::stop, walker);
    if (kind == "divert") job.call(critters::walk, walker, Cell{5, 20});
    if (kind == "slow") job.call(critters::set_speed, walker, 1.0);
    if (kind == "destroy") walker.destroy();
    if (kind == "fault") throw std::logic_error("a faulty trap");
}

void keep_diary(Module& module) {
    module.on(critters::init, [](Job& job, Entity critter, bool first_time) {
        note(job, critter,
             cat(first_time ? "init" : "again", " at ",
                 to_text(critter.get(maps::cell).value_or(Cell{}))));
        if (critter.get(forbidden) == "init") critter.destroy();
    });
    module.on(critters::finish, [](Job& job, Entity critter) {
        veto(critter, "finish");
        critter.destroy();
        note(job, critter,
             cat("finish holding ", critter.children().size(), " carrying ",
                 critter.keys(critters::riders).size()));
    });
    module.on(critters::started, [](Job& job, Entity critter, bool was_walking) {
        note(job, critter, was_walking ? "rerouted" : "started");
    });
    module.on(critters::stepped, [](Job& job, Entity critter, Cell /*from*/, Cell to) {
        note(job, critter, to_text(to));
    });
    module.on(critters::stopped, [](Job& job, Entity critter, critters::Ending why) {
        note(job, critter, cat("ended: ", to_value(why).as_text()));
    });
    module.on(critters::transferred, [](Job& job, Entity critter, Entity from) {
        note(job, critter, cat("came from ", from.id()));
    });
    module.on(critters::carried, [](Job& job, Entity critter, std::optional<Entity> by) {
        note(job, critter, by ? "picked up" : "set down");
    });
    module.on(critters::joined,
              [](Job& job, Entity critter, Entity /*group*/) { note(job, critter, "joined"); });
    module.on(critters::leaving,
              [](Job& job, Entity critter, Entity /*group*/) { note(job, critter, "leaving"); });
}

}  // namespace
}  // namespace strake::referee

STRAKE_MODULE(referee, module) {
    using namespace strake;
    using namespace strake::referee;
    module.needs(critters::api, maps::api);
    module.declare(diary, label, forbidden, haste, trap);
    keep_diary(module);
    module.on(maps::walked, spring);
    module.on(critters::may_walk, [](Job&, Entity critter, Cell) { veto(critter, "walk"); });
    module.on(critters::pace,
              [](Job&, Entity critter, double speed) { return speed * critter.get(haste); });
    module.on(critters::may_face, [](Job&, Entity critter, std::int32_t degrees) {
        veto(critter, "face");
        return degrees - (degrees % 5);
    });
    module.on(entities::moving,
              [](Job&, Entity entity, std::optional<Entity>) { veto(entity, "move"); });
}
