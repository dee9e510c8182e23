// How one set of bindings differs from the one before it.
#include <algorithm>

#include <strake/failure.hpp>

#include "bindings.hpp"

namespace strake::kernel {
namespace {

std::string summary_of(const Signature& signature) {
    return cat(signature.describe(), signature.callers);
}

/// What a slot declares, as comparable text under the kind of declaration.
std::map<std::string, std::string> summary_of(const Slot& slot) {
    std::map<std::string, std::string> out;
    if (slot.operation != nullptr) out["operation"] = summary_of(slot.operation->signature);
    if (slot.task != nullptr) out["task"] = summary_of(slot.task->signature);
    if (slot.event != nullptr) out["event"] = slot.event->signature.describe();
    if (slot.owns_lock) out["type"] = *slot.owns_lock ? "own lock" : "";
    if (const auto* property = slot.property) {
        out["property"] = cat(property->audience, property->storage, to_json(property->fallback));
    }
    if (slot.prototype != nullptr) {
        std::string& text = out["prototype"];
        for (const auto& [key, value] : slot.prototype->values) text += key->text + to_json(value);
    }
    for (const Subscriber* subscriber : slot.subscribers) {
        out[cat("subscription of '", subscriber->callee.module->text, "' to")] =
            cat(subscriber->priority);
    }
    return out;
}

std::uint64_t schema_digest_of(const Slot& slot) {
    if (slot.property == nullptr && slot.prototype == nullptr) return 0;
    auto summary = summary_of(slot);
    return Name::hash_of(
        cat(slot.symbol->text, " ", summary["property"], " ", summary["prototype"]));
}

}  // namespace

void Bindings::number_schema(const Bindings* previous) {
    for (const Slot& each : slots_) schema_digest_ += schema_digest_of(each);
    if (previous == nullptr) return;
    schema_version_ =
        previous->schema_version_ + (schema_digest_ != previous->schema_digest_ ? 1 : 0);
}

void Bindings::check_extends(const Bindings& old) const {
    for (const Slot& now : slots_) {
        if (now.symbol == nullptr) continue;
        const auto check = [&](const auto* fresh, const auto* before) {
            if (fresh == nullptr || before == nullptr) return;
            if (fresh->signature.extends(before->signature)) return;
            refuse("bad_modules", "'", now.symbol->text, "' would change from ",
                   before->signature.describe(), " to ", fresh->signature.describe(),
                   "; a signature may only gain optional parameters, so use a new name");
        };
        const Slot& then = old[*now.symbol];
        check(now.operation, then.operation);
        check(now.task, then.task);
        check(now.event, then.event);
    }
}

std::vector<std::string> Bindings::changes_from(const Bindings& old) const {
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < std::max(slots_.size(), old.slots_.size()); ++i) {
        const Slot& now = i < slots_.size() ? slots_[i] : unbound_;
        const Slot& then = i < old.slots_.size() ? old.slots_[i] : unbound_;
        auto before = summary_of(then);
        for (const auto& [what, text] : summary_of(now)) {
            const auto was = before.extract(what);
            if (was && was.mapped() == text) continue;
            lines.push_back(cat(was ? "changes " : "adds ", what, " '", now.symbol->text, "'"));
        }
        for (const auto& [what, text] : before) {
            lines.push_back(cat("removes ", what, " '", then.symbol->text, "'"));
        }
    }
    std::ranges::sort(lines);
    return lines;
}

}  // namespace strake::kernel
