// The transaction in which game code runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <strake/host.hpp>
#include <strake/internal/arguments.hpp>

namespace strake {

/// A job that is forgotten when the process ends.
struct Post {
    Millis delay{0};
    Priority priority = Priority::normal;
    /// Jobs of one non-zero lane finish in the order in which they became due.
    std::uint64_t lane = 0;
};

/// A keyed job. It belongs to its subject: it ends with it, and can be stored with it.
struct Timer {
    Millis delay{0};
    /// The operation's name if empty.
    std::string_view key{};
    Storage storage = Storage::none;
    Priority priority = Priority::normal;
};

/// Raised in a job of its own, soon after a swap has changed `Job::schema_version`. What entities
/// inherit may then have changed without any commit.
inline constexpr Notice<> schema_changed{
    "schema.changed", {{}, "A swap has changed a prototype or a property's declaration"}};

/// Values that content gives to entities of one kind.
class Prototype {
public:
    template <class T>
    T get(const Property<T>& property) const {
        return detail::decode_or_empty<T>(get(&property.name), job_);
    }

private:
    friend class Job;
    Prototype(strake_job* job, const Name& type, const Name& name)
        : job_(job), type_(type), name_(name) {}
    View get(const Name* property) const;

    strake_job* job_;
    Name type_;
    Name name_;
};

/// Everything done through a Job or its entities commits together or not at all. The code may be
/// run again after a lock conflict, so it must keep no state outside the world.
class Job {
public:
    explicit Job(strake_job* job) : job_(job) {}

    /// For code that is written against the C ABI.
    strake_job* raw() const { return job_; }
    Host host() const { return Host{job_->context.host}; }
    /// Memory that lasts until the job ends.
    Scratch scratch() const { return job_->context; }
    /// Game time. It stands still during a job.
    Millis now() const { return Millis{job_->api->now_ms(job_)}; }
    /// From `low` to `high` inclusive. A retry draws the same numbers. Not for secrets.
    std::int64_t random(std::int64_t low, std::int64_t high) const;

    /// Above 0, and growing with each swap that changes a prototype or a property's declaration.
    std::int64_t schema_version() const { return job_->api->schema_version(job_); }

    /// Above 0, and growing with each swap.
    std::int64_t generation() const { return job_->api->generation(job_); }

    /// For whom the job runs: the first operation that a console or client called in it, else its
    /// own.
    struct Origin {
        Name operation;
        Caller caller;
        /// 0 unless that operation has an Actor.
        Id actor;
    };
    Origin origin() const;

    /// How a property is declared. Refuses with `unknown_property`.
    PropertyInfo declaration(const Name& property) const;

    /// Holds world-wide properties. All its writers share one lock.
    Entity world() const { return entity(STRAKE_WORLD_ID); }
    Entity entity(Id id) const { return {job_, id}; }
    std::optional<Entity> find(Id id) const;
    /// Who has claimed a unique key.
    std::optional<Entity> lookup(std::string_view key) const;
    void release(std::string_view key) const;
    /// Committed entities in id order. None is locked, so each may be gone when it is touched.
    std::vector<Entity> list(const EntityType& type, Id after = 0,
                             std::size_t limit = std::numeric_limits<std::size_t>::max()) const;
    /// Takes several exclusive locks in one step, which saves retries. Never required.
    void need(std::initializer_list<Entity> all) const;

    /// Refuses with `unknown_prototype`, as `create` does.
    Prototype prototype(const EntityType& type, const Name& name) const;
    Entity create(const EntityType& type, const Name& proto = {},
                  std::optional<Entity> holder = std::nullopt, const Name& slot = {}) const;

    /// For the storage module; see strake_job_api. Holders are loaded first, and an entity whose
    /// holder does not exist is loaded without one. Games use <strake/api/storage.hpp>.
    enum class LoadMode : std::uint8_t {
        stored = STRAKE_LOAD_STORED,
        as_new = STRAKE_LOAD_NEW,
        keys_only = STRAKE_LOAD_KEYS_ONLY
    };
    void load(View row, LoadMode how = LoadMode::stored) const;
    void unload(Entity top) const;
    Id take_id() const;

    /// If the operation throws, all that it did is undone, and the caller may catch and go on.
    template <class R, class... Params, class... Given>
    R call(const Operation<R(Params...)>& operation, const Given&... given) const {
        const detail::Arguments<Params...> args{scratch(), given...};
        return detail::decode_result<R>(call(operation.name, {args.data(), args.size()}), job_);
    }
    /// Unless `caller` is a module, the operation must be declared for that caller.
    View call(const Name& operation, std::span<const strake_value> args,
              Caller caller = Caller::module) const;

    template <class... Params, class... Given>
    void raise(const Hook<Params...>& hook, const Given&... given) const {
        raise(EventKind::hook, hook.name, detail::Arguments<Params...>{scratch(), given...});
    }
    template <class... Params, class... Given>
    void raise(const Notice<Params...>& notice, const Given&... given) const {
        raise(EventKind::notice, notice.name, detail::Arguments<Params...>{scratch(), given...});
    }
    /// Returns the last argument as the subscribers left it.
    template <class R, class... Params, class... Given>
    R raise(const Check<R(Params...)>& check, const Given&... given) const {
        const detail::Arguments<Params...> args{scratch(), given...};
        return detail::decode_result<R>(raise(EventKind::check, check.name, args), job_);
    }

    /// For generic modules. `about` is the first argument if that is an entity, else 0.
    View raise(EventKind kind, const Name& event, Id about,
               std::span<const strake_value> args) const;

    /// Runs the operation as a job of its own after this one commits. If its first argument is an
    /// entity, that is the job's subject, and the job is dropped if the subject is gone.
    template <class R, class... Params, class... Given>
    void post(const Post& how, const Operation<R(Params...)>& operation,
              const Given&... given) const {
        const detail::Arguments<Params...> args{scratch(), given...};
        post(how, operation.name, args.subject(), {args.data(), args.size()});
    }
    void post(const Post& how, const Name& operation, Id subject,
              std::span<const strake_value> args) const;

    /// Queues the task when this job commits. Nobody gets its result, its failure is logged, and a
    /// restart forgets it.
    template <class R, class... Params, class... Given>
    void start(const TaskOperation<R(Params...)>& task, const Given&... given) const {
        const detail::Arguments<Params...> args{scratch(), given...};
        start(task.name, {args.data(), args.size()});
    }
    void start(const Name& task, std::span<const strake_value> args) const;

    /// Sets the timer of this key on the first argument, replacing any that it has.
    template <class R, class... Params, class... Given>
    void schedule(const Timer& how, const Operation<R(Params...)>& operation, Entity subject,
                  const Given&... given) const {
        const detail::Arguments<Params...> args{scratch(), subject, given...};
        schedule(how, operation.name, subject.id(), {args.data(), args.size()});
    }
    void schedule(const Timer& how, const Name& operation, Id subject,
                  std::span<const strake_value> args) const;
    /// False if there was no such timer; likewise `wake`, which makes it due now.
    bool cancel(Entity subject, const Name& key) const;
    bool wake(Entity subject, const Name& key) const;
    std::optional<Millis> due(Entity subject, const Name& key) const;

    /// Sent at commit, after what commit observers send.
    void emit(const Channel& channel, std::string_view message) const;
    /// Reaches the storage module in the commit's journal record.
    void note(View value) const;
    /// Added at commit.
    void add(const Gauge& gauge, std::int64_t amount) const;

private:
    template <class... Params>
    View raise(EventKind kind, const Name& event, const detail::Arguments<Params...>& args) const {
        return raise(kind, event, args.subject(), {args.data(), args.size()});
    }
    void check(strake_status status) const { detail::check(job_->context, status); }

    strake_job* job_;
};

}  // namespace strake
