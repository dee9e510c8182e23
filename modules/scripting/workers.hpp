// Gives each worker a heap of its own.
#pragma once

#include <atomic>
#include <thread>

#include "engine.hpp"

namespace strake::scripting {

/// Thread-safe. Nothing in a heap outlasts a call, so it is no state of the world.
class Workers {
public:
    explicit Workers(const Program& program) : program_(program) {}
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() {
        for (const Worker* worker = first_; worker != nullptr;) {
            delete std::exchange(worker, worker->next);
        }
    }

    /// The calling thread's, which is made on first use. Throws ScriptError.
    Engine& engine() const {
        const std::thread::id self = std::this_thread::get_id();
        for (Worker* worker = first_; worker != nullptr; worker = worker->next) {
            if (worker->thread == self) return worker->engine;
        }
        auto* fresh = new Worker{self, first_, Engine{program_}};
        while (!first_.compare_exchange_weak(fresh->next, fresh)) {
        }
        return fresh->engine;
    }

private:
    struct Worker {
        std::thread::id thread;
        Worker* next;
        Engine engine;
    };

    const Program& program_;
    mutable std::atomic<Worker*> first_ = nullptr;
};

}  // namespace strake::scripting
