// Carries out a plan: check, hand over, switch, activate; and the way back from each.
#include <algorithm>

#include <strake/codec.hpp>

#include "image.hpp"
#include "loader.hpp"

namespace strake::kernel {
namespace {

/// Prototypes that `fresh` lacks, or has for another type.
std::vector<const Symbol*> lost_prototypes(const Bindings& old, const Bindings& fresh) {
    std::vector<const Symbol*> lost;
    for (const Slot& slot : old.slots()) {
        if (slot.prototype == nullptr) continue;
        const PrototypeDeclaration* now = fresh[*slot.symbol].prototype;
        if (now == nullptr || now->type != slot.prototype->type) lost.push_back(slot.symbol);
    }
    return lost;
}

void refuse_if_used(const std::vector<const Symbol*>& prototypes) {
    for (const Symbol* prototype : prototypes) {
        const std::int64_t instances = prototype->instances;
        if (instances == 0) continue;
        refuse("prototype_in_use", "the prototype '", prototype->text, "' would be gone, but ",
               instances, " entities are made from it");
    }
}

/// The steps that would take a change back, newest last.
class WayBack {
public:
    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

    /// Takes every step that it can, and returns what went wrong on the way.
    std::string take() {
        std::string trouble;
        for (; !steps_.empty(); steps_.pop_back()) {
            try {
                steps_.back()();
            } catch (const Refusal& failure) {
                trouble += cat("; going back failed too: ", failure.what());
            }
        }
        return trouble;
    }

private:
    std::vector<std::function<void()>> steps_;
};

}  // namespace

void Loader::check(const Plan& plan, const Bindings& old, const Bindings& fresh) {
    if (!plan.going_back) fresh.check_extends(old);
    const auto storage_of = [](const Bindings& bindings) {
        for (const ImagePtr& image : bindings.images()) {
            if (image->declared().storage) return image->name();
        }
        return std::string{};
    };
    if (storage_of(old) != storage_of(fresh)) {
        refuse("bad_modules", "storage can be swapped, but adding or removing it takes a restart");
    }
    refuse_if_used(lost_prototypes(old, fresh));
}

Value Loader::apply(Plan plan) {
    if (!booted_) refuse("stopping", "the server is not running");
    const auto old = core_.bindings();
    std::vector<ImagePtr> images = old->images();
    std::vector<std::string> changes;
    for (const std::string& name : plan.leaving) {
        std::erase(images, old->image(name));
        changes.push_back(cat("unloads module '", name, "'"));
    }
    for (const Version& version : plan.incoming) {
        const auto replaced = std::ranges::find(images, old->image(version.config.name));
        changes.push_back(cat(replaced != images.end() ? "swaps" : "loads", " module '",
                              version.config.name, "' with build ", version.copy->build_id()));
        (replaced != images.end() ? *replaced : images.emplace_back()) = version.image;
    }
    const std::string summary = join(changes, ", ");
    const auto fresh = staging_.prepare(images, *old, plan.incoming);
    check(plan, *old, *fresh);
    std::ranges::move(fresh->changes_from(*old), std::back_inserter(changes));

    std::int64_t pause_us = 0;
    const std::string first = plan.incoming.empty() ? "" : plan.incoming.front().config.name;
    if (!plan.dry_run && !changes.empty()) {
        pause_us =
            std::chrono::ceil<std::chrono::microseconds>(carry_out(plan, *old, fresh)).count();
        record(plan);
        core_.log.info(plan.going_back ? "a rollback " : "a change ", summary,
                       "; the world paused for ", pause_us, " us");
    }
    const auto module = modules_.find(first);
    return Value::map({{"generation", module != modules_.end() ? module->second.generation : 0},
                       {"pause_us", pause_us},
                       {"changes", to_value(changes)}});
}

/// Threads change hands before the switch: the pause stays short, and if the new ones cannot
/// start, no job has run new code.
std::chrono::nanoseconds Loader::carry_out(Plan& plan, const Bindings& old,
                                           const std::shared_ptr<const Bindings>& fresh) {
    const StepOptions patient{.argument = false, .patience = core_.config.swap_deadline};
    WayBack way_back;
    bool switched = false;
    try {
        for (const std::string& name : plan.leaving) {
            Image& image = *running(name).current.image;
            run_step(image, STRAKE_STEP_DRAIN, patient);
            run_step(image, STRAKE_STEP_STOP, patient);
            way_back.add([&image] { run_step(image, STRAKE_STEP_START); });
        }
        std::vector<ImagePtr> incoming = fresh->images();
        std::erase_if(incoming,
                      [&](const ImagePtr& image) { return image == old.image(image->name()); });
        for (const ImagePtr& to : incoming) {
            const ImagePtr from = old.image(to->name());
            if (!from) continue;
            hand_over(running(to->name()), *from, *to);
            way_back.add([this, from, to] { hand_over(running(to->name()), *to, *from); });
        }
        const auto pause = switch_to(fresh);
        switched = true;
        for (const ImagePtr& image : incoming) {
            const bool is_new = !old.image(image->name());
            if (is_new) run_step(*image, STRAKE_STEP_BOOT, patient);
            run_step(*image, STRAKE_STEP_ACTIVATE, patient);
            if (!is_new) continue;
            run_step(*image, STRAKE_STEP_START);
            way_back.add([image, patient] { run_step(*image, STRAKE_STEP_STOP, patient); });
        }
        return pause;
    } catch (const Refusal& failure) {
        try {
            // Bound afresh, since the old indexes have missed whatever happened meanwhile.
            if (switched) switch_to(std::make_shared<const Bindings>(old.images(), fresh.get()));
        } catch (const Refusal& stuck) {
            record(plan);
            refuse(failure.code(), failure.what(), "; the new version stays, because ",
                   stuck.what());
        }
        refuse(failure.code(), failure.what(), way_back.take());
    }
}

std::chrono::nanoseconds Loader::switch_to(std::shared_ptr<const Bindings> fresh) {
    const auto lost = lost_prototypes(*core_.bindings(), *fresh);
    const std::int64_t schema_version = fresh->schema_version();
    std::shared_ptr<const Bindings> old;
    const auto pause = core_.scheduler.quiesce(core_.config.swap_deadline, [&] {
        refuse_if_used(lost);
        old = core_.rebind(std::move(fresh));
    });
    core_.scheduler.release_held();
    if (schema_version != old->schema_version()) {
        core_.submit(
            std::make_unique<Job>(Job::Kind::call, core_.names.announce_schema, 0, Job::Args{}));
    }
    return pause;
}

void Loader::hand_over(Running& module, Image& from, Image& to) {
    if (module.started) module.stranded = run_step(from, STRAKE_STEP_STOP, {.argument = true});
    module.started = false;
    const auto start = [&](Image& image) {
        run_step(image, STRAKE_STEP_START, {.argument = module.stranded});
        module.stranded = {};
        module.started = true;
    };
    try {
        start(to);
    } catch (const Refusal& failure) {
        WayBack way_back;
        way_back.add([&] { start(from); });
        refuse(failure.code(), failure.what(), way_back.take());
    }
}

void Loader::record(Plan& plan) {
    ++swaps_;
    for (const std::string& name : plan.leaving) modules_.erase(name);
    for (Version& version : plan.incoming) {
        const auto [at, is_new] = modules_.try_emplace(version.config.name);
        Running& module = at->second;
        if (is_new) module.started = booted_;
        module.previous.reset();
        if (!is_new && !plan.going_back) module.previous = std::move(module.current);
        // After a rollback, the file on disk is the rejected one, and must not be picked up again.
        module.stamp = plan.going_back ? file_stamp(version.config.file) : version.stamp;
        module.current = std::move(version);
        ++module.generation;
        module.swap = swaps_;
        module.probation_end = Steady::now() + core_.config.probation;
        module.faults_forgiven = 0;
    }
    publish();
}

}  // namespace strake::kernel
