// A job, as the plain data that waits in the kernel's queues.
#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

#include "apart.hpp"
#include "lock.hpp"
#include "symbols.hpp"
#include "ticket.hpp"

namespace strake::kernel {

struct Callee;
struct Job;
struct Record;

/// How a job or task ended. It borrows everything.
struct Outcome {
    strake_status status = STRAKE_OK;
    std::string_view code{};
    std::string_view message{};
    View result{};
    /// The journal record that must be on disk before anyone outside is told, or 0.
    std::uint64_t record = 0;
};

/// An outcome that owns what it says.
struct KeptOutcome {
    explicit KeptOutcome(const Outcome& from)
        : status(from.status), code(from.code), message(from.message), result(from.result) {}
    Outcome outcome() const { return {status, code, message, result}; }

    strake_status status;
    std::string code;
    std::string message;
    Value result;
};

using Reply = std::function<void(const Outcome&)>;

/// One lock of a parked job.
struct Claim {
    Record* owner;
    Mode mode;
    Job* job = nullptr;
    Claim* next = nullptr;
};

struct Wanted {
    Id entity;
    Mode mode;
};

struct Job {
    using Args = std::span<const strake_value>;
    enum class Kind : std::uint8_t {
        call,
        /// Runs the subject's timer whose key is the one argument, if that is still due.
        timer,
        /// Runs `closure`, whose task waits and so keeps its image mapped.
        closure,
        /// Stores the subject's lazy values.
        checkpoint,
        /// Never queued: it holds a task's name and arguments until the commit.
        task
    };

    Job(Kind of_kind, Symbol* named, Id about, Args arguments);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    /// Whoever still waits for a reply is told that the server is stopping.
    ~Job();

    /// Jobs pass from worker to worker.
    static void* operator new(std::size_t size) { return allocate_apart(size); }
    static void operator delete(void* memory) { free_apart(memory); }

    void answer(const Outcome& outcome);

    Job* next = nullptr;
    Symbol* operation;
    Id subject;
    Args args;
    std::uint64_t lane = 0;
    std::uint64_t seed = 0;
    /// If not 0, the operation must be declared for this caller.
    std::uint32_t caller = 0;
    Kind kind;
    std::uint8_t priority = STRAKE_PRIORITY_NORMAL;
    std::uint8_t tries = 0;
    /// An admin asked for it, directly or through a task.
    bool for_admin = false;
    /// Where the subject was when a timer was set. Only a guess, since records are reused.
    Record* last_seen = nullptr;
    const Callee* closure = nullptr;
    Reply reply;
    std::shared_ptr<Ticket> ticket;

    /// What earlier tries found that it needs.
    std::vector<Wanted> cover;
    /// While it is parked, what it waits for; afterwards, what it has been granted.
    std::forward_list<Claim> claims;
    std::int64_t parked_at = 0;

private:
    /// Small arguments need no allocation of their own.
    alignas(strake_value) std::array<char, 80> near_;
    std::unique_ptr<strake_value[]> far_;  // NOLINT(*-avoid-c-arrays): a third of a vector's size.
};

using JobPtr = std::unique_ptr<Job>;

/// The memory of a worker's last finished job, which saves an allocation for the next it posts.
class SpareJob {
public:
    SpareJob() = default;
    SpareJob(const SpareJob&) = delete;
    SpareJob& operator=(const SpareJob&) = delete;
    ~SpareJob() { Job::operator delete(memory_); }

    void keep(JobPtr finished) {
        if (memory_ != nullptr) return;
        std::destroy_at(finished.get());
        memory_ = finished.release();
    }
    JobPtr make(Job::Kind kind, Symbol* operation, Id subject, Job::Args args) {
        if (memory_ == nullptr) memory_ = Job::operator new(sizeof(Job));
        JobPtr job{::new (memory_) Job{kind, operation, subject, args}};
        memory_ = nullptr;
        return job;
    }

private:
    void* memory_ = nullptr;
};

/// A first-in, first-out list that owns its jobs.
class JobList {
public:
    JobList() = default;
    JobList(JobList&& other) noexcept
        : first_(std::exchange(other.first_, nullptr)), last_(other.last_) {}
    JobList& operator=(JobList&&) = delete;
    ~JobList() {
        while (!empty()) pop();
    }

    bool empty() const { return first_ == nullptr; }
    void push(JobPtr job) {
        job->next = nullptr;
        Job*& link = empty() ? first_ : last_->next;
        last_ = link = job.release();
    }
    /// Null if it is empty.
    JobPtr pop() { return JobPtr{empty() ? nullptr : std::exchange(first_, first_->next)}; }

private:
    Job* first_ = nullptr;
    Job* last_ = nullptr;
};

/// SplitMix64's finaliser: nearby inputs give unrelated outputs.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
    return x ^ (x >> 31U);
}

}  // namespace strake::kernel
