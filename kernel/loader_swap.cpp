// Carries out a plan: check, hand over, switch, activate; and the way back from each.
#include <algorithm>
#include <ranges>

#include <strake/codec.hpp>

#include "image.hpp"
#include "loader.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_earlier_versions = 8;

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

void refuse_if_cancelled(const TaskState* task) {
    if (task != nullptr && task->cancelled)
        refuse("cancelled", "cancelled before anything was switched");
}

void refuse_if_used(const std::vector<const Symbol*>& prototypes) {
    for (const Symbol* prototype : prototypes) {
        const std::int64_t instances = prototype->instances;
        if (instances == 0) continue;
        refuse("prototype_in_use", "the prototype '", prototype->text, "' would be gone, but ",
               instances, " entities are made from it");
    }
}

}  // namespace

/// The steps that would take a change back, newest last.
class Loader::WayBack {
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

std::vector<std::string> Loader::describe(const Plan& plan) const {
    std::vector<std::string> lines;
    lines.reserve(plan.leaving.size() + plan.incoming.size());
    for (const std::string& name : plan.leaving)
        lines.push_back(cat("unloads module '", name, "'"));
    for (const Version& version : plan.incoming) {
        const std::string& name = version.config.name;
        const auto module = modules_.find(name);
        const bool is_new = module == modules_.end();
        lines.push_back(cat(is_new ? "loads" : "swaps", " module '", name, "' with build ",
                            version.copy->build_id()));
        if (is_new) continue;
        // Without their values, which may be secret.
        for (const std::string& key :
             differing_keys(module->second.current.config.settings.to_value(),
                            version.config.settings.to_value())) {
            lines.push_back(cat("changes setting '", name, ".", key, "'"));
        }
    }
    return lines;
}

Value Loader::apply(Plan plan) {
    if (!booted_) refuse("stopping", "the server is not running");
    const auto old = core_.bindings();
    std::vector<ImagePtr> images = old->images();
    for (const std::string& name : plan.leaving) std::erase(images, old->image(name));
    for (const Version& version : plan.incoming) {
        const auto replaced = std::ranges::find(images, old->image(version.config.name));
        (replaced != images.end() ? *replaced : images.emplace_back()) = version.image;
    }
    const auto fresh = staging_.prepare(images, *old, plan.incoming, plan.manner.task);
    check(plan, *old, *fresh);
    std::vector<std::string> changes = describe(plan);
    const std::string summary = join(changes, ", ");
    std::ranges::move(fresh->changes_from(*old), std::back_inserter(changes));

    std::int64_t pause_us = 0;
    const std::string first = plan.incoming.empty() ? "" : plan.incoming.front().config.name;
    if (!plan.manner.dry_run && !changes.empty()) {
        pause_us =
            std::chrono::ceil<std::chrono::microseconds>(carry_out(plan, *old, fresh)).count();
        record(plan, pause_us);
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
    std::vector<ImagePtr> incoming = fresh->images();
    std::erase_if(incoming,
                  [&](const ImagePtr& image) { return image == old.image(image->name()); });
    // Draining cannot be taken back, so a stuck job had better refuse the change before it.
    if (!plan.leaving.empty())
        core_.scheduler.quiesce(core_.config.swap_deadline,
                                [&] { refuse_if_cancelled(&plan.manner.task); });
    WayBack way_back;
    bool switched = false;
    try {
        for (const ImagePtr& image : std::views::reverse(old.images())) {
            if (!fresh->image(image->name())) retire(image, way_back);
        }
        for (const ImagePtr& to : incoming) {
            const ImagePtr from = old.image(to->name());
            if (!from) continue;
            threads_.hand_over(to->name(), to);
            way_back.add([this, from, &switched] {
                threads_.hand_over(from->name(), from);
                if (switched) run_patiently(*from, STRAKE_STEP_ACTIVATE);
            });
        }
        const auto pause = switch_to(fresh, plan.leaving.empty() ? &plan.manner.task : nullptr);
        switched = true;
        for (const ImagePtr& image : incoming) bring_in(image, !old.image(image->name()), way_back);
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

void Loader::retire(const ImagePtr& image, WayBack& way_back) {
    way_back.add([this, image] {
        run_patiently(*image, STRAKE_STEP_ACTIVATE);
        threads_.hand_over(image->name(), image);
    });
    run_patiently(*image, STRAKE_STEP_DRAIN);
    threads_.hand_over(image->name(), nullptr);
}

void Loader::bring_in(const ImagePtr& image, bool is_new, WayBack& way_back) {
    if (!is_new) {
        run_patiently(*image, STRAKE_STEP_ACTIVATE);
        return;
    }
    run_patiently(*image, STRAKE_STEP_BOOT);
    run_patiently(*image, STRAKE_STEP_ACTIVATE);
    threads_.hand_over(image->name(), image);
    way_back.add([this, image] { threads_.hand_over(image->name(), nullptr); });
}

void Loader::run_patiently(Image& image, std::uint32_t step) const {
    run_step(image, step, {.patience = core_.config.swap_deadline});
}

std::chrono::nanoseconds Loader::switch_to(std::shared_ptr<const Bindings> fresh,
                                           const TaskState* task) {
    const auto old = core_.bindings();
    const auto lost = lost_prototypes(*old, *fresh);
    std::vector<Channel*> changing_hands;
    for (const auto& [one, other] : {std::pair{old.get(), fresh.get()}, {fresh.get(), old.get()}}) {
        for (const Slot& slot : one->slots()) {
            if (slot.channel && !(*other)[*slot.symbol].channel)
                changing_hands.push_back(slot.symbol->channel);
        }
    }
    const bool changes_schema = fresh->schema_version() != old->schema_version();
    const auto pause = core_.scheduler.quiesce(core_.config.swap_deadline, [&] {
        refuse_if_cancelled(task);
        refuse_if_used(lost);
        // What was meant for a reader that has gone must neither stall the world nor reach the
        // next.
        for (Channel* channel : changing_hands) channel->clear();
        core_.rebind(std::move(fresh));
    });
    core_.scheduler.release_held();
    if (changes_schema) {
        core_.submit(
            std::make_unique<Job>(Job::Kind::call, core_.names.announce_schema, 0, Job::Args{}));
    }
    return pause;
}

void Loader::record(Plan& plan, std::int64_t pause_us) {
    ++swaps_;
    for (const std::string& name : plan.leaving) {
        add_to_history(plan, "unload", modules_.at(name), pause_us);
        modules_.erase(name);
    }
    const std::string_view action = plan.going_back ? "rollback" : "swap";
    for (Version& version : plan.incoming) {
        const auto [at, is_new] = modules_.try_emplace(version.config.name);
        Running& module = at->second;
        auto& earlier = module.earlier;
        if (plan.going_back) {
            earlier.pop_back();
            // The file on disk is the rejected one, and must not be picked up again.
            module.stamp = file_stamp(version.config.file) + version.watched_stamp();
        } else {
            if (module.current.proven) earlier.clear();
            if (!earlier.empty()) earlier.back().image = nullptr;
            if (earlier.size() == max_earlier_versions) earlier.erase(earlier.begin() + 1);
            if (!is_new) earlier.push_back(std::move(module.current));
            const std::string file = module.stamp.substr(0, module.stamp.find(','));
            module.stamp = (version.stamp.empty() ? file : version.stamp) +
                           version.image->declared().watched_stamp;
            version.swap = swaps_;
            version.proven = is_new;
        }
        module.current = std::move(version);
        ++module.generation;
        module.probation_end = Steady::now() + core_.config.probation;
        module.faults_forgiven = 0;
        add_to_history(plan, is_new ? "load" : action, module, pause_us);
    }
    publish();
}

}  // namespace strake::kernel
