#include "history.hpp"

#include <map>
#include <queue>
#include <set>

#include <strake/api/items/history.hpp>
#include <strake/api/storage/trails.hpp>

#include "parts.hpp"

namespace strake::items {
namespace {

/// A holder may become stored later in the job, as a generated map does once it is populated.
constexpr Notice<Entity, Change> made_unstored{
    "items.made_unstored", {{"item", "change"}, "For the history: items began outside storage"}};

/// The nearest holder that is no item, if it takes the item with it.
std::optional<Id> perishing_holder(Entity item) {
    for (auto outer = item.holder(); outer && outer->destroying(); outer = outer->holder()) {
        if (!outer->is(type)) return outer->id();
    }
    return std::nullopt;
}

/// The stack whose stored life starts with this change, or 0.
Id begun_by(const Change& change, Entity item) {
    if (change.cause == Cause::split) return change.into.value_or(0);
    const bool is_new = change.cause == Cause::created && change.count == item.get(stack);
    return is_new || (change.cause == Cause::moved && !item.stored()) ? change.item : 0;
}

void add_event(Job& job, const Change& change, std::optional<Id> former_id) {
    constexpr std::size_t max_fields = 16;
    const Scratch scratch = job.scratch();
    auto* fields = scratch.array<strake_value>(2 * max_fields);
    std::size_t used = 0;
    const auto add = [&](View name, View value) {
        if (value.is_nil()) return;
        fields[used++] = name.raw();
        fields[used++] = value.raw();
    };
    const auto or_nil = [](std::optional<Id> id) {
        return id.value_or(0) != 0 ? View{*id} : View{};
    };
    const Entity item = job.entity(change.item);
    const Job::Origin origin = job.origin();
    for (const auto [name, value] : Codec<Change>::encode(change, scratch).entries()) {
        add(name, value);
    }
    add("time", job.now().count());
    add("operation", origin.operation.view());
    add("actor", or_nil(origin.actor));
    if (origin.caller == Caller::admin) add("admin", true);
    if (item.destroying()) add("with", or_nil(perishing_holder(item)));
    add("imported", or_nil(former_id));
    storage::add_to_trails(
        job, change.into ? scratch.list({change.item, *change.into}) : scratch.list({change.item}),
        begun_by(change, item), View::map(fields, used / 2));
}

using Events = std::map<std::int64_t, Value>;

/// Reads the trails of the stacks that fed one, latest first, so that each is read once.
class Tracer {
public:
    explicit Tracer(const Task& task) : task_(&task) {}

    Value trace(Id item, std::optional<std::int64_t> before) {
        const bool exists = follow(item, before);
        while (!sources_.empty()) {
            const auto [number, source] = sources_.top();
            sources_.pop();
            if (followed_.contains(source)) continue;
            if (followed_.size() == max_traced_stacks) {
                cut_ = true;
                break;
            }
            follow(source, number);
        }
        Value events = Value::list();
        Value origins = Value::list();
        std::size_t left = events_.size();
        for (auto& [number, event] : events_) {
            event.set("number", number);
            if (event["cause"] == "created") origins.push(event);
            if (left-- <= max_history_events) events.push(std::move(event));
        }
        return Value::map({{"item", item},
                           {"exists", exists},
                           {"events", events},
                           {"origins", origins},
                           {"cut", cut_ || events_.size() > max_history_events}});
    }

private:
    /// Returns whether the stack exists.
    bool follow(Id subject, std::optional<std::int64_t> before) {
        followed_.insert(subject);
        storage::Trail trail = task_->call(storage::trail, subject, before);
        cut_ = cut_ || trail.cut;
        for (auto& [number, event] : trail.entries) {
            // Another module may keep a trail of the same entity.
            if (event.kind() != Kind::map || event["cause"].is_nil()) continue;
            if (event["into"] == subject) sources_.emplace(number, decode<Id>(event["item"]));
            events_.emplace(number, std::move(event));
        }
        return trail.exists;
    }

    const Task* task_;
    Events events_;
    std::set<Id> followed_;
    /// A stack, after the number of the event in which it gave items.
    std::priority_queue<std::pair<std::int64_t, Id>> sources_;
    bool cut_ = false;
};

Value tell_history(Task& task, Id item, std::optional<std::int64_t> before) {
    if (!task.host().has(storage::trail.name)) {
        refuse("no_storage", "item history takes a storage module, such as persistence");
    }
    task.call(flush_journal);
    return Tracer{task}.trace(item, before);
}

}  // namespace

void record(Job& job, const Change& change, std::optional<Id> former_id) {
    const Entity item = job.entity(change.item);
    const auto is_stored = [&](std::optional<Id> id) { return id && job.entity(*id).stored(); };
    if (item.stored() || is_stored(change.to) || is_stored(change.into)) {
        add_event(job, change, former_id);
    } else if (change.cause == Cause::created) {
        job.raise(made_unstored, item, change);
    }
}

void provide_history(Module& module) {
    module.declare(made_unstored);
    module.on(made_unstored, [](Job& job, Entity item, const Change& change) {
        if (item.stored()) add_event(job, change, std::nullopt);
    });
    module.provide(history, tell_history);
}

}  // namespace strake::items
