#include "referee.hpp"

#include <stdexcept>

#include <strake/api/critters.hpp>
#include <strake/api/critters/loading.hpp>
#include <strake/api/items/loading.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/loading.hpp>
#include <strake/module.hpp>

namespace referee {
namespace {

void note(const Job& job, std::string line) {
    auto lines = job.world().get(heard);
    lines.push_back(std::move(line));
    job.world().set(heard, lines);
}

void misbehave(const Job& job, std::string_view event) {
    const std::string wanted = job.world().get(mood);
    if (wanted == cat(event, " refuses")) refuse("not_today", "come back tomorrow");
    if (wanted == cat(event, " faults")) throw std::logic_error("an inner detail");
    if (wanted == cat(event, " slips")) job.declaration("referee.an_inner_detail");
    while (wanted == cat(event, " hangs")) job.call(players::find, job.world());
}

std::string id_or_none(std::optional<Entity> entity) {
    return entity ? cat(entity->id()) : "none";
}

void follow_players(Module& module) {
    using Maybe = std::optional<Entity>;
    module.on(players::may_pass, [](Job& job, Entity, players::Gate next, bool open) {
        return open && job.world().get(mood) != cat("holds ", to_value(next).as_text());
    });
    module.on(players::logging_in, [](Job& job, Entity, players::Arrival how) {
        note(job, cat("logging_in ", to_value(how).as_text()));
        misbehave(job, "logging_in");
    });
    module.on(players::entered, [](Job& job, Entity) { note(job, "entered"); });
    module.on(players::became_ready, [](Job& job, Entity) { note(job, "ready"); });
    module.on(players::switched, [](Job& job, Entity, Maybe from, Maybe to) {
        note(job, cat("switched ", id_or_none(from), " ", id_or_none(to)));
        if (to) misbehave(job, "switched");
    });
    module.on(players::detached, [](Job& job, Entity) { misbehave(job, "detached"); });
    module.on(players::dropped, [](Job& job, Entity, std::string_view) { note(job, "dropped"); });
    module.on(
        players::capturing, [](Job& job, Entity, Entity) { misbehave(job, "capturing"); }, -1);
    module.on(players::capturing, [](Job& job, Entity, Entity character) {
        const auto at = character.holder() ? character.get(maps::cell) : std::nullopt;
        note(job, cat("capturing at ", at ? to_text(*at) : "nowhere", " holding ",
                      character.children().size()));
    });
    module.on(players::left, [](Job& job, Entity) {
        note(job, "left");
        misbehave(job, "left");
    });
    module.on(players::logged_out, [](Job& job, Entity, std::string_view cause) {
        note(job, cat("logged_out ", cause));
        misbehave(job, "logged_out");
    });
    module.on(players::wrote, [](Job& job, Entity, std::string_view property) {
        note(job, cat("wrote ", property));
    });
}

void note_loading(const Job& job, std::string_view event, Entity entity) {
    if (!job.world().get(follows_loading)) return;
    note(job, cat(event, " ", entity.proto(), entity.holder() ? "" : " nowhere"));
}

void meddle_with(Job& job, Entity critter) {
    const std::string wanted = job.world().get(mood);
    if (wanted == "pre_load drops") critter.destroy();
    if (wanted == "pre_load repairs") critter.set(critters::name, "Mended");
    if (wanted == "pre_load moves") {
        job.call(critters::transfer, critter, job.call(maps::find, "cave"));
    }
    misbehave(job, "pre_load");
}

void follow_loading(Module& module) {
    for (const Hook<Entity>* hook :
         {&critters::pre_load, &critters::loaded, &critters::unloading, &items::restored,
          &maps::map_restored, &maps::location_restored}) {
        module.on(*hook, [hook](Job& job, Entity entity) {
            note_loading(job, hook->name.view(), entity);
        });
    }
    module.on(critters::init, [](Job& job, Entity critter, bool first_time) {
        note_loading(job, first_time ? "init new" : "init again", critter);
    });
    module.on(maps::entered,
              [](Job& job, Entity entity, Entity) { note_loading(job, "maps.entered", entity); });
    module.on(critters::pre_load, meddle_with, 1);
}

}  // namespace
}  // namespace referee

STRAKE_MODULE(referee, module) {
    using namespace referee;
    module.declare(heard, mood, follows_loading, volume, motto, hand);
    follow_players(module);
    follow_loading(module);
    module.provide(
        "referee.take",
        [](Job& job, Actor, std::uint8_t, double, Hand, players::AtMost<std::string_view, 5>) {
            note(job, "took");
        },
        {{"actor", "byte", "real", "hand", "word"}, "Arguments of many types", Callers::players});
    module.provide("referee.look", [](Job&, Actor actor) { return actor.id(); },
                   {{"actor"}, "Harmless", players::and_spectators});
    module.provide("referee.judge",
                   [](Job& job, Actor actor) { job.call(players::require_role, actor, "judge"); },
                   {{"actor"}, "Needs a role", Callers::players});
    module.provide(picked, [](Job& job, Entity, const players::Answer<std::uint8_t>& answer) {
        note(job, cat("picked ", answer.value ? cat(*answer.value) : answer.failure, " for ",
                      to_json(answer.context)));
    });
}
