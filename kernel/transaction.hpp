// Runs jobs, one after another, on one worker. Most members are entries of strake_job_api, which
// gives their contracts; the transaction_*.cpp files group them by subject.
#pragma once

#include <cstdint>
#include <vector>

#include "commit.hpp"
#include "context.hpp"
#include "core.hpp"

namespace strake::kernel {

class alignas(cache_line) Transaction : public Context<strake_job, Transaction> {
public:
    Transaction(Core& core, Worker& worker);

    /// One try. The job then has committed, failed for good, or been queued again.
    void run(JobPtr job, bool alone);

    bool is_aborted() const {
        return cover_.conflicted() ||
               worker_.activity.overdue.load(std::memory_order_relaxed) == began_;
    }

    std::int64_t now_ms();
    std::uint64_t random();
    std::int64_t schema_version() const { return bindings_->schema_version(); }
    std::int64_t generation() const { return bindings_->generation(); }
    strake_origin origin() const;
    /// Null unless the job serves a console request.
    const Asker* asker() const { return job_->ticket ? job_->ticket->asker.get() : nullptr; }
    /// See <strake/outside.hpp>.
    Value from_outside(View value);
    strake_status call(const strake_name* operation, std::uint32_t caller, const strake_value* args,
                       std::size_t count, strake_value* result);
    void raise(std::uint32_t kind, const strake_name* event, Id about, const strake_value* args,
               std::size_t count, strake_value* result);
    void post(const strake_post* given);
    void start(const strake_name* task, const strake_value* args, std::size_t count);
    void cancel(Id subject, strake_text key, bool* found);
    void wake(Id subject, strake_text key, bool* found);
    void due(Id subject, strake_text key, std::int64_t* out);
    void emit(const strake_name* channel, strake_text message);
    void note(const strake_value* value);
    void add_to_gauge(const strake_name* gauge, std::int64_t amount);

    void need(const Id* ids, std::size_t count);
    void exists(Id id, bool* out);
    void describe(Id id, strake_entity* out);
    void children(Id id, const strake_name* type, const Id** out, std::size_t* count);
    void list(const strake_name* type, Id after, std::size_t limit, const Id** out,
              std::size_t* count);
    void create(const strake_name* type, const strake_name* proto, Id holder,
                const strake_name* slot, Id* out);
    void move(Id id, Id holder, const strake_name* slot);
    void destroy(Id id);
    void set_storage_root(Id id, bool root);
    void load(const strake_value* row, std::uint32_t how);
    void unload(Id id);
    void take_id(Id* out);
    void get(Id id, const strake_name* property, strake_value* out);
    void set(Id id, const strake_name* property, const strake_value* value);
    void get_element(Id id, const strake_name* property, const strake_value* key,
                     strake_value* out);
    void set_element(Id id, const strake_name* property, const strake_value* key,
                     const strake_value* value);
    void values(Id id, const strake_own_value** out, std::size_t* count);
    void declaration(const strake_name* name, strake_property* out);
    void get_from_prototype(const strake_name* type, const strake_name* proto,
                            const strake_name* property, strake_value* out);
    void claim(strake_text key, Id id);
    void lookup(strake_text key, Id* out);
    void index(Id id, const strake_name* name, void** out);

private:
    /// What the running code may do besides read. An observer may emit, but not widen.
    enum class Rights : std::uint8_t { all, read, observe };

    struct Savepoint {
        std::size_t writes = 0;
        std::size_t effects = 0;
        std::size_t notices = 0;
    };
    /// A job to queue, a message to send, an amount to add to a gauge, or a note for the journal.
    /// A note with a target is the arguments of that notice, for the event stream.
    struct Effect {
        JobPtr job;
        Symbol* target = nullptr;
        std::string_view message{};
        /// The gauge's amount, or the job's due time if it has one.
        std::int64_t number = 0;
        const strake_value* note = nullptr;
    };
    struct PendingNotice {
        const Slot* event;
        Id about;
        Job::Args args;
        int depth;
    };
    struct FoundTimer {
        const Symbol* property = nullptr;
        View timer;
    };

    strake_status execute(Job& job, strake_value& result);
    strake_status execute_twice(Job& job, bool alone, strake_value& result);
    Trace trace(strake_status status, View result) const;
    strake_status fire_timer(Job& job, Record& subject);
    strake_status deliver_notices();
    void conclude(Job& job, strake_status status, const strake_value& result);
    void give_up(Job& job, strake_status status);
    std::uint64_t commit(const Job& job);
    void show_observers(std::span<const strake_change> changes);
    void apply_effects();
    void start_task(const Job& order);
    void keep_for_followers(Symbol& notice, View args);
    void show_followers(const Symbol& notice, View args);
    void reset();
    void charge(Usage& usage, std::int64_t waited) const;

    /// Runs module code as a savepoint, with the blame for a fault going to `callee`.
    template <class Body>
    strake_status enter(const Callee& callee, Rights rights, const Body& body);
    template <class Body>
    strake_status timed(const Callee& callee, const Body& body);
    Usage& usage_of(const Callee& callee) const {
        return callee.account->usage.load()[worker_.index];
    }
    strake_status invoke(const Callee& callee, Rights rights, Job::Args args, strake_value* result);
    strake_status settle_failure(const Callee& callee, strake_status status,
                                 const Savepoint& start);
    void become(const Callee* callee);
    void raise_own(std::uint32_t kind, const Symbol& event, Id about,
                   std::initializer_list<View> args);
    View run_hooks(const Slot& event, Rights rights, Job::Args args);
    void refresh(IndexState& index, Record& scope);

    Savepoint savepoint() const {
        return {log_.entries().size(), effects_.size(), notices_.size()};
    }
    void rollback(const Savepoint& to);
    /// Leaves no trace if `body` throws.
    template <class Body>
    void atomically(const Body& body) {
        const Savepoint start = savepoint();
        try {
            body();
        } catch (...) {
            rollback(start);
            throw;
        }
    }
    void require_write() const {
        if (rights_ != Rights::all) throw_read_only();
    }
    [[noreturn]] static void throw_read_only();

    /// Null if there is no such entity. A conflict throws Abort.
    Record* find(Id id, Mode mode);
    /// Refuses instead of giving null.
    Record& entity(Id id, Mode mode) {
        Record* record = cover_.find_recent(id, mode);
        return record != nullptr && !record->destroyed ? *record : entity_slowly(id, mode);
    }
    Record& entity_slowly(Id id, Mode mode);
    Record& writable(Id id) {
        require_write();
        return entity(id, Mode::exclusive);
    }
    Record* writable_holder(Id id);
    void lock_holder(const Record& record);
    Record& key_stripe(std::string_view key, Mode mode);
    const PropertyDeclaration& declared(const strake_name& property) const;
    const PropertyDeclaration& declared_for(const Record& record,
                                            const strake_name& property) const;
    const PrototypeDeclaration& prototype(const strake_name& type, const strake_name& proto) const;
    void finish_subtree(Record& top);
    void load_keys(Id id, View values, bool must_be_free);
    void load_values(Record& record, View values);
    View notes();
    FoundTimer find_timer(const Record& subject, View key) const;
    void set_timer(const strake_post& post, std::int64_t due);
    void hand_out(const std::vector<Id>& ids, const Id** out, std::size_t* count);

    Core& core_;
    Worker& worker_;
    Cover cover_;
    UndoLog log_;
    Commit commit_;
    WorkerVector<Effect> effects_;
    WorkerVector<PendingNotice> notices_;
    std::vector<Id> ids_;
    /// Kept to the end of the job, since a caller further out may still have a reference.
    std::vector<IndexState::Owned> old_indexes_;
    SpareJob spare_;
    /// Null unless every job runs twice.
    std::unique_ptr<Rehearsal> rehearsal_;

    const Bindings* bindings_ = nullptr;
    const Job* job_ = nullptr;
    const Callee* current_ = nullptr;
    /// Its operation is null until a console or client has called one.
    strake_origin origin_{};
    /// A job that fails for good keeps what came before this: the firing of its timer.
    Savepoint kept_;
    /// Set if the job must wait for this handler to exist.
    const Symbol* absent_ = nullptr;
    Rights rights_ = Rights::all;
    int call_depth_ = 0;
    int notice_depth_ = 0;
    bool entered_ = false;
    /// Whether `effects_` may have one.
    bool has_notes_ = false;
    /// Nanoseconds that the running handler has spent in others.
    std::int64_t lent_ = 0;
    std::int64_t began_ = 0;
    /// Negative until first asked for.
    std::int64_t now_ms_ = -1;
    std::uint64_t draws_ = 0;
};

const strake_job_api& job_api();

/// Refuses with `bad_value` what could be stored or sent, but not read back.
void check_value(std::string_view what, View value);
/// The value as the property holds it. Refuses one of another kind, or that `check_value` refuses.
View conform(const PropertyDeclaration& property, View value);

}  // namespace strake::kernel
