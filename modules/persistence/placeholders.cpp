#include "placeholders.hpp"

#include <cstring>
#include <thread>

#include <strake/api/storage.hpp>
#include <strake/api/storage/loads.hpp>

#include "damage.hpp"

namespace strake::persistence {
namespace {

using storage::Residence;
using MaybeText = std::optional<std::string_view>;

/// A request is made again after this long, in case a faulty version lost it.
constexpr Millis request_patience{10'000};
constexpr Millis await_period{2};

struct Waiter {
    std::string then;
    Value context;
    static constexpr auto fields =
        std::tuple{Field{"then", &Waiter::then}, Field{"context", &Waiter::context}};
};

struct LoadFailure {
    std::string code;
    std::string message;
    static constexpr auto fields =
        std::tuple{Field{"code", &LoadFailure::code}, Field{"message", &LoadFailure::message}};
};

constexpr EntityType placeholder_type{"placeholder"};
constexpr Property<Bytes> members_on_disk{.name = "persistence.members",
                                          .loader = content::forbidden};
constexpr Property<Residence> residence{
    .name = "persistence.residence", .fallback = Residence::on_disk, .loader = content::forbidden};
constexpr Property<bool> doomed{.name = "persistence.doomed", .loader = content::forbidden};
constexpr Property<std::vector<Waiter>> waiters{.name = "persistence.waiters",
                                                .loader = content::forbidden};
/// Of the latest load.
constexpr Property<std::optional<LoadFailure>> load_failure{.name = "persistence.failure",
                                                            .loader = content::forbidden};
/// Of an entity that is `on_demand` only for as long as it is unloaded.
constexpr Property<bool> on_demand_for_now{"persistence.on_demand_for_now", Audience::server,
                                           Storage::durable, false, content::forbidden};
constexpr Operation<void(Entity)> request_rows{"persistence.request_rows"};

std::string placeholder_key(Id entity) {
    return cat("persistence.on_disk:", entity);
}

/// At most one of the two.
struct Whereabouts {
    std::optional<Entity> live;
    std::optional<Entity> placeholder;
};

Whereabouts whereabouts_of(const Job& job, Id id) {
    if (const auto live = job.find(id)) return {live, std::nullopt};
    if (const auto placeholder = placeholder_of(job, id)) return {std::nullopt, placeholder};
    // Finding nothing takes no lock, so a load may have ended between the two looks. Now that the
    // key's lock is held, none can.
    return {job.find(id), std::nullopt};
}

Residence residence_of(const Job& job, Id id) {
    const auto [live, placeholder] = whereabouts_of(job, id);
    if (live) return Residence::live;
    return placeholder ? placeholder->get(residence) : Residence::absent;
}

/// Holders first.
std::vector<Id> subtree_ids(Entity top) {
    std::vector<Entity> all{top};
    std::vector<Id> ids;
    for (std::size_t next = 0; next < all.size(); ++next) {
        ids.push_back(all[next].id());
        const std::vector<Entity> held = all[next].children();
        all.insert(all.end(), held.begin(), held.end());
    }
    return ids;
}

void raise_for_each(const Job& job, const Hook<Entity>& hook, std::span<const Id> ids) {
    for (const Id id : ids) {
        // An earlier one's hook may have destroyed it.
        if (const auto entity = job.find(id)) job.raise(hook, *entity);
    }
}

void unload_entity(Job& job, Entity top) {
    if (top == job.world()) refuse("forbidden", "the world entity cannot be unloaded");
    if (!top.stored()) refuse("not_stored", "entity ", top.id(), " is not stored");
    raise_for_each(job, storage::unloading, subtree_ids(top));
    top.set_storage_root();
    top.move_to(std::nullopt);
    const std::vector<Id> members = subtree_ids(top);
    for (const Id id : std::span{members}.subspan(1)) {
        if (!job.entity(id).get(storage::on_demand)) continue;
        refuse("in_use", "entity ", top.id(), " holds entity ", id,
               ", which is loaded on demand; move or unload that first");
    }
    if (!top.get(storage::on_demand)) top.set(on_demand_for_now, true);
    top.set(storage::on_demand, true);
    job.unload(top);
    make_placeholder(job, members);
}

void send_request(Job& job, Entity placeholder) {
    const Id id = placeholder.id();
    job.emit(row_requests, pack_ids({&id, 1}) + placeholder.get(members_on_disk).data);
    job.schedule({.delay = request_patience}, request_rows, placeholder);
}

void go_on(const Job& job, const Waiter& waiter, Id id, MaybeText failure) {
    if (waiter.then.empty()) return;
    job.call(storage::Continuation{Name{waiter.then}}, id, failure, waiter.context);
}

void fetch(bool erasing, Job& job, Id id, MaybeText then, std::optional<View> context) {
    const Waiter waiter{std::string{then.value_or("")}, context.value_or(View{})};
    const auto [live, placeholder] = whereabouts_of(job, id);
    if (!placeholder) {
        if (erasing && live) live->destroy();
        go_on(job, waiter, id, live && !erasing ? MaybeText{} : "unknown_entity");
        return;
    }
    std::vector<Waiter> all = placeholder->get(waiters);
    if (all.size() >= storage::max_waiting) refuse("busy", "too many wait for entity ", id);
    if (then) all.push_back(waiter);
    placeholder->set(waiters, all);
    if (erasing) placeholder->set(doomed, true);
    if (placeholder->get(residence) == Residence::loading) return;
    placeholder->set(residence, Residence::loading);
    placeholder->reset(load_failure);
    job.add(storage::loads_pending, 1);
    send_request(job, *placeholder);
}

/// An operation of its own, so that a failure takes all of it back.
constexpr Operation<void(Entity, View)> take_rows{"persistence.take_rows"};

void bring_to_life(std::size_t max_damaged, Job& job, Entity placeholder, View rows) {
    const std::vector<Id> members = unpack_ids(placeholder.get(members_on_disk).data);
    const bool erasing = placeholder.get(doomed);
    placeholder.destroy();
    const std::optional<Id> former_holder = load_sound_rows(job, members, rows, max_damaged);
    const Entity top = job.entity(members.front());
    if (erasing && top.exists()) top.destroy();
    if (top.exists() && top.get(on_demand_for_now)) {
        top.reset(on_demand_for_now);
        top.reset(storage::on_demand);
    }
    raise_for_each(job, storage::pre_load, members);
    if (top.exists()) job.raise(storage::loaded, top, former_holder);
    raise_for_each(job, storage::restored, members);
}

std::optional<LoadFailure> try_to_load(const Job& job, Entity placeholder, View rows) {
    if (rows.kind() == Kind::map) return decode<LoadFailure>(rows);
    try {
        job.call(take_rows, placeholder, rows);
        return std::nullopt;
    } catch (const Refusal& cause) {
        return LoadFailure{cause.code(), cause.what()};
    } catch (const Fault& cause) {
        return LoadFailure{"fault", cause.what()};
    }
}

void finish_loading(Job& job, Entity placeholder, View rows) {
    // The answer to a repeated request, after the first has failed.
    if (placeholder.get(residence) != Residence::loading) return;
    job.add(storage::loads_pending, -1);
    const Id id = unpack_ids(placeholder.get(members_on_disk).data).front();
    const std::vector<Waiter> waiting = placeholder.get(waiters);
    const auto failure = try_to_load(job, placeholder, rows);
    if (failure) {
        job.host().error("entity ", id, " cannot be loaded, and stays on disk: ", failure->message);
        placeholder.set(load_failure, failure);
        placeholder.reset(residence);
        placeholder.reset(doomed);
        placeholder.reset(waiters);
        job.cancel(placeholder, request_rows.name);
    }
    for (const Waiter& waiter : waiting) {
        try {
            if (failure) {
                go_on(job, waiter, id, failure->code);
            } else {
                // An earlier waiter may have unloaded or destroyed it again.
                job.call(storage::load, id, waiter.then, waiter.context);
            }
        } catch (const std::runtime_error& cause) {
            job.host().warn("'", waiter.then, "' failed after loading entity ", id, ": ",
                            cause.what());
        }
    }
}

/// Has the operation run until the entity is on disk no more, and says whether it is live.
bool await_arrival(const Task& task, const decltype(storage::load)& operation, Id id) {
    task.call(operation, id);
    for (;; std::this_thread::sleep_for(await_period)) {
        const Residence now = task.run([&](Job& job) {
            const Residence found = residence_of(job, id);
            if (found == Residence::on_disk) {
                const auto failure = placeholder_of(job, id)->get(load_failure);
                if (failure) refuse(failure->code, failure->message);
                job.call(operation, id);
            }
            return found;
        });
        if (now == Residence::live || now == Residence::absent) return now == Residence::live;
        if (task.cancelled()) refuse("cancelled", "the wait for entity ", id, " was cancelled");
    }
}

}  // namespace

std::string pack_ids(std::span<const Id> ids) {
    return {reinterpret_cast<const char*>(ids.data()), ids.size_bytes()};
}

std::vector<Id> unpack_ids(std::string_view bytes) {
    std::vector<Id> ids(bytes.size() / sizeof(Id));
    if (!ids.empty()) std::memcpy(ids.data(), bytes.data(), ids.size() * sizeof(Id));
    return ids;
}

void make_placeholder(const Job& job, std::span<const Id> members) {
    const Entity placeholder = job.create(placeholder_type);
    // What an admin's job creates would be stored.
    placeholder.set_storage_root(false);
    placeholder.claim(placeholder_key(members.front()));
    placeholder.set(members_on_disk, Bytes{pack_ids(members)});
}

std::optional<Entity> placeholder_of(const Job& job, Id entity) {
    return job.lookup(placeholder_key(entity));
}

void provide_residence(Module& module) {
    module.offers(storage::api);
    module.define(placeholder_type);
    module.declare(placeholder_type, members_on_disk, residence, doomed, waiters, load_failure);
    module.declare(storage::on_demand, on_demand_for_now);
    module.declare(storage::pre_load);
    module.declare(storage::loaded);
    module.declare(storage::restored);
    module.declare(storage::unloading);
    module.declare(row_requests);
    module.declare(storage::loads_pending);

    module.provide(storage::where, residence_of);
    module.provide(storage::unload, unload_entity);
    module.provide(storage::load, std::bind_front(fetch, false));
    module.provide(storage::erase, std::bind_front(fetch, true));
    module.provide(request_rows, send_request);
    module.provide(take_rows, std::bind_front(bring_to_life, damage_limit(module)));
    module.provide(rows_read, finish_loading);
    module.provide(storage::await_load, [](Task& task, Id id) {
        if (!await_arrival(task, storage::load, id))
            refuse("unknown_entity", "there is no entity ", id);
    });
    module.provide(storage::await_erase, [](Task& task, Id id) {
        await_arrival(task, storage::erase, id);
        task.call(flush_journal);
    });
}

}  // namespace strake::persistence
