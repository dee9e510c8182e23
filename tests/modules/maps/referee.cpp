#include "referee.hpp"

#include <stdexcept>

#include <strake/module.hpp>

namespace strake::referee {
namespace {

std::string_view label(Entity entity) {
    return (entity.proto().view().empty() ? entity.type() : entity.proto()).view();
}

void react(Job& job, const std::string& line, Entity first, Entity second) {
    const std::optional<Reaction> reaction = job.world().get(reactions, line);
    if (reaction == Reaction::refuse) refuse("vetoed", line);
    if (reaction == Reaction::fault) throw std::runtime_error(line);
    if (reaction == Reaction::destroy) first.destroy();
    if (reaction == Reaction::destroy_holder) first.holder().value().destroy();
    if (reaction == Reaction::destroy_second) second.destroy();
    if (reaction == Reaction::teleport) {
        job.call(maps::place, first, first.holder().value(), Cell{1, 1});
    }
    if (reaction == Reaction::remove_statics) {
        for (const maps::Static& item : job.call(maps::statics, second)) {
            job.call(maps::remove_static, second, item.id);
        }
    }
}

void note(Job& job, const std::string& line, Entity first, Entity second) {
    if (!job.world().get(recording)) return;
    std::vector<std::string> lines = job.world().get(record);
    lines.push_back(line);
    job.world().set(record, lines);
    react(job, line, first, second);
}

std::string_view short_name(const Name& event) {
    return event.view().substr(std::string_view{"maps."}.size());
}

template <template <class...> class Event>
void follow(Module& module, const Event<Entity>& event) {
    module.on(event, [name = short_name(event.name)](Job& job, Entity one) {
        note(job, cat(name, " ", label(one)), one, one);
    });
}

template <template <class...> class Event>
void follow(Module& module, const Event<Entity, Entity>& event) {
    module.on(event, [name = short_name(event.name)](Job& job, Entity one, Entity other) {
        note(job, cat(name, " ", label(one), " ", label(other)), one, other);
    });
}

void follow(Module& module, const Notice<Entity, Entity, maps::Visibility>& event) {
    module.on(event, [name = short_name(event.name)](Job& job, Entity one, Entity other,
                                                     maps::Visibility mode) {
        note(job, cat(name, " ", label(one), " ", label(other), " ", to_value(mode).as_text()), one,
             other);
    });
}

maps::Visibility judge(Job& job, Entity watcher, Entity target, maps::Visibility mode) {
    const std::int32_t reach = target.get(stealth);
    if (reach == 0) return mode;
    if (job.world().get(recording)) job.host().info("looked");
    if (reach < 0) throw std::runtime_error("a faulty check");
    const std::int64_t steps = job.call(maps::distance, watcher, target);
    if (steps <= 1) return maps::Visibility::full;
    return steps <= reach ? maps::Visibility::outline : maps::Visibility::none;
}

void follow_steps(Module& module) {
    module.on(maps::walked, [](Job& job, Entity walker, Entity trigger, bool entering) {
        note(job, cat(entering ? "onto " : "off ", label(trigger)), walker, trigger);
    });
    module.on(maps::walked_static,
              [](Job& job, Entity walker, Entity map, std::int64_t item, bool entering) {
                  note(job, cat(entering ? "onto " : "off ", item), walker, map);
              });
    module.on(maps::teleported, [](Job& job, Entity entity, Entity map, Cell from) {
        note(job, cat("teleported ", label(entity), " ", label(map), " ", from.x, ",", from.y),
             entity, map);
    });
    module.on(maps::turning, [](Job& job, Entity entity, std::int32_t degrees) {
        note(job, cat("turning ", label(entity), " ", degrees), entity, entity);
    });
    module.on(maps::warping, [](Job& job, Entity walker, const maps::Place& to) {
        react(job, "warping", walker, walker);
        return walker.get(home).value_or(to);
    });
}

}  // namespace
}  // namespace strake::referee

STRAKE_MODULE(referee, module) {
    using namespace strake;
    using namespace strake::referee;
    module.needs(maps::api);
    module.declare(record, recording, generations, reactions, stealth, home);
    for (const auto& hook :
         {maps::location_init, maps::location_finish, maps::map_init, maps::map_finish}) {
        follow(module, hook);
    }
    for (const auto& hook :
         {maps::map_added, maps::map_removed, maps::entered, maps::leaving, maps::ejected}) {
        follow(module, hook);
    }
    follow(module, maps::stranded);
    follow(module, maps::appeared);
    follow(module, maps::mode_changed);
    follow(module, maps::changed);
    follow_steps(module);
    module.on(maps::disappeared, [](Job& job, Entity watcher, Id target) {
        const std::optional<Entity> still = job.find(target);
        note(job, cat("disappeared ", still ? label(*still) : "something", " ", label(watcher)),
             watcher, watcher);
    });
    module.on(maps::looking, judge);
    module.on(maps::choosing_refuge,
              [](Job& job, Entity entity, Entity map, const std::optional<maps::Place>& usual) {
                  react(job, "choosing_refuge", entity, map);
                  const std::optional<maps::Place> own = entity.get(home);
                  return own ? own : usual;
              });
    module.on(maps::generating, [](Job& job) {
        std::vector<std::int64_t> all = job.world().get(generations);
        all.push_back(std::ssize(job.list(maps::type)));
        job.world().set(generations, all);
    });
}
