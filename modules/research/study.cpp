// A researcher at work is a timer on that critter, so a bench by itself costs nothing.
#include <algorithm>
#include <functional>

#include <strake/api/actions.hpp>
#include <strake/api/actions/use.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/players.hpp>

#include "benches.hpp"
#include "parts.hpp"

namespace strake::research {
namespace {

/// (critter, time worked). The time is fixed beforehand, so that a timer which has waited on disk
/// with its character earns no more than any other.
constexpr Operation<void(Entity, Millis)> period_over{"research.period_over"};
/// Operations for the sake of their savepoints.
using Booking = Operation<void(Entity, Entity, Millis)>;
constexpr Booking book_period{"research.book_period"};
constexpr Booking book_part{"research.book_part"};

/// Of a critter at work: when its period began.
constexpr Property<std::optional<Millis>> began{
    "research.began", Audience::server, Storage::durable, {}, content::forbidden};

constexpr std::int64_t usual_speed = 100;

void end_work(Job& job, Entity critter, std::string_view why) {
    if (critter.get(work.name).is_nil()) return;
    critter.reset(work);
    critter.reset(began);
    job.cancel(critter, period_over.name);
    job.raise(stopped, critter, why);
}

/// False if the queue has nothing to study.
bool begin_period(Millis period, Job& job, const Ledger& ledger, Entity critter, Entity bench) {
    const std::optional<Node> node = next_at(job, ledger, bench);
    if (!node) return false;
    const Work now{bench, node->name, ledger.studied(*node), node->rule.get(study_time)};
    const std::int64_t rate = std::max<std::int64_t>(bench.get(speed), 1);
    const Millis left{(((now.study_time - now.studied_time) * usual_speed) + rate - 1) / rate};
    // A script may slow the study to nothing, and the timer must not spin then.
    const Millis length = std::clamp(left, period / 10, period);
    critter.set(work, now);
    critter.set(began, job.now());
    job.schedule({.delay = length, .storage = Storage::durable}, period_over, critter, length);
    return true;
}

void start_work(Millis period, Job& job, Actor actor, Entity bench,
                std::optional<std::string_view> node) {
    const Ledger ledger = attend(job, actor, bench, Role::researcher);
    if (job.host().has(actions::start.name) && !actor.get(actions::progress.name).is_nil()) {
        refuse("busy", "finish what you are doing first");
    }
    if (node) {
        const std::vector<std::string> waiting = waiting_at(job, ledger, bench);
        if (std::ranges::find(waiting, *node) == waiting.end()) {
            job.call(enqueue, actor, bench, *node);
        }
    }
    const std::optional<Work> before = actor.get(work);
    if (before && before->bench == bench && job.due(actor, period_over.name)) return;
    if (!begin_period(period, job, ledger, actor, bench)) {
        refuse("nothing_to_study", "this bench's queue has nothing that can be studied now");
    }
}

Ledger credit_work(Job& job, Entity critter, Entity bench, Millis worked) {
    Ledger ledger = attend(job, critter, bench, Role::researcher);
    const std::int64_t usual = worked.count() * bench.get(speed) / usual_speed;
    if (const std::optional<Node> node = next_at(job, ledger, bench); node && usual > 0) {
        const std::int64_t earned = job.raise(studying, critter, bench, node->name, usual);
        ledger.add_study(*node, std::max<std::int64_t>(earned, 0), critter);
    }
    return ledger;
}

/// A failure ends the work.
void book(Job& job, const Booking& booking, Entity critter, Entity bench, Millis worked) {
    try {
        job.call(booking, critter, bench, worked);
    } catch (const Refusal& cause) {
        end_work(job, critter, cause.code());
    } catch (const Fault&) {
        end_work(job, critter, "fault");
    }
}

/// Credits the part of its period that has passed, and leaves the critter without a timer.
void break_off(Job& job, Entity critter) {
    const std::optional<Work> doing = critter.get(work);
    if (!doing) return;
    const std::optional<Millis> since = critter.get(began);
    const std::optional<Millis> until = job.due(critter, period_over.name);
    critter.reset(began);
    job.cancel(critter, period_over.name);
    if (!since || !until) return;
    book(job, book_part, critter, doing->bench, std::min(job.now(), *until) - *since);
}

void stop_work(Job& job, Entity critter) {
    break_off(job, critter);
    end_work(job, critter, "stopped");
}

void credit_period(Millis period, Job& job, Entity critter, Entity bench, Millis worked) {
    const Ledger ledger = credit_work(job, critter, bench, worked);
    if (!begin_period(period, job, ledger, critter, bench)) {
        end_work(job, critter, "nothing_to_study");
    }
}

void finish_period(Job& job, Entity critter, Millis worked) {
    const std::optional<Work> doing = critter.get(work);
    // A character that is out of the world goes on when it enters again.
    if (!doing || !critter.holder()) return;
    book(job, book_period, critter, doing->bench, worked);
}

bool is_bench_use(Job& /*job*/, const actions::Use& use) {
    return use.target && use.target->is(items::type) && use.target->get(bench_tier) > 0;
}

/// With the prototype of a node that lacks one it submits, and else it sets to work.
void use_bench(Job& job, const actions::Use& use) {
    const Entity bench = use.target.value_or(Entity{});
    const std::optional<std::string> node =
        use.item
            ? node_wanting(job, attend(job, use.actor, bench, Role::researcher), bench, *use.item)
            : std::nullopt;
    if (node) {
        job.call(submit, Actor{use.actor}, bench, *node);
    } else {
        job.call(study, Actor{use.actor}, bench);
    }
}

}  // namespace

void provide_study(Module& module) {
    const Millis period{module.setting("period_ms", 1000, 100, 60'000)};
    module.declare(critters::type, work, began);
    module.declare(studying);
    module.declare(stopped);
    module.provide(study, std::bind_front(start_work, period));
    module.provide(stop,
                   [](Job& job, Actor actor) { stop_work(job, actor.expect(critters::type)); });
    module.provide(book_part, [](Job& job, Entity critter, Entity bench, Millis worked) {
        credit_work(job, critter, bench, worked);
    });
    module.provide(book_period, std::bind_front(credit_period, period));
    module.provide(period_over, finish_period);
    module.on(players::capturing,
              [](Job& job, Entity /*player*/, Entity character) { break_off(job, character); });
    module.on(players::entered, [](Job& job, Entity character) {
        if (character.get(work.name).is_nil()) return;
        character.reset(began);
        job.schedule({.storage = Storage::durable}, period_over, character, Millis{0});
    });
    module.on(actions::started, [](Job& job, Entity actor, std::string_view /*name*/,
                                   actions::Target /*target*/) { stop_work(job, actor); });
    actions::join_use(module, actions::using_target, "research.bench_used", is_bench_use,
                      use_bench);
}

}  // namespace strake::research
