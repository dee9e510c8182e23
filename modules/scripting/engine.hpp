// One heap with the scripts loaded into it, and the way from a job into them.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/internal/duktape/values.hpp>

#include "collections.hpp"
#include "declaring.hpp"
#include "entities.hpp"
#include "failures.hpp"
#include "loans.hpp"
#include "operations.hpp"
#include "requiring.hpp"
#include "schema.hpp"

namespace strake::scripting {

using duktape::Mistake;
using script_host::eval_file;
using script_host::Sources;
using Form = ValueType::Form;

/// One version of the scripts. It is fixed once it has been staged.
struct Program {
    Host host;
    Sources sources;
    Millis time_limit;
    std::size_t memory_limit;
    Bytecode bytecode{};
    SchemaCache schemas{};
};

/// For one thread, on which its calls may nest.
class Engine final : public duktape::Heap {
public:
    /// Runs the top level of every script and freezes the heap. To stage the program, pass its
    /// bytecode to be filled; otherwise nothing is logged meanwhile. Throws ScriptError.
    explicit Engine(const Program& program, Bytecode* staging = nullptr);

    static Engine& of(duk_context* context) { return static_cast<Engine&>(Heap::of(context)); }

    // Each throws Refusal, Fault, Abort or ScriptError.
    View call(Job& job, const Handler& handler, const Signature& signature,
              std::span<const strake_value> args);
    View notify(Job& job, const Declarations::Subscriber& subscriber,
                std::span<const strake_value> args);
    View eval(Job& job, std::string_view code);

    // For native functions.

    bool is_loading() const { return is_loading_; }
    bool may_log() const { return !is_loading_ || requiring_.is_staging(); }
    /// Throws Mistake while loading; likewise `schema`.
    Job& job() const {
        if (job_ == nullptr) throw_no_job();
        return *job_;
    }
    const Schema& schema() const {
        if (job_ == nullptr) throw_no_job();
        return *schema_;
    }
    Scratch scratch() { return job_ != nullptr ? job_->scratch() : Scratch{loading_arena_}; }

    /// See Values::read.
    View read(const ValueType& type, duk_idx_t index, std::string_view what) {
        return entities_.read(type, index, scratch(), what);
    }
    View read(Form form, duk_idx_t index, std::string_view what) {
        return read(ValueType{form}, index, what);
    }
    View read_optional(Form form, duk_idx_t index, std::string_view what) {
        return read(ValueType{form, true}, index, what);
    }
    Entity read_entity(duk_idx_t index, std::string_view what);

    /// How many calls of scripts there are round the running one.
    std::size_t depth() const { return depth_; }

    /// Whether it is among the arguments of a running operation that a player has called. That one
    /// is of the wrong type is then no fault of the script's.
    bool is_players_choice(Entity entity) const;

    /// Of the script that has called the running native function.
    std::string calling_place() const {
        return script_host::calling_place(context(), program_.sources);
    }
    /// Returns its number.
    std::size_t keep_handler(duk_idx_t function);

    const Program& program() const { return program_; }
    Declarations& declarations() { return declarations_; }
    Failures& failures() { return failures_; }
    Entities& entities() { return entities_; }
    Collections& collections() { return collections_; }
    Loans& loans() { return loans_; }
    Operations& operations() { return operations_; }

private:
    double now_ms() override;
    [[noreturn]] static void throw_no_job();

    /// Runs `body` in a protected call. A failure that has no place of its own gets `place`.
    template <class Body>
    void protect(std::string_view place, const Body& body);
    template <class Body>
    View enter(Job& job, std::string_view place, const Body& body);
    void prepare_for_job();
    void call_handler(const Handler& handler, const Signature& signature,
                      std::span<const strake_value> args);

    const Program& program_;
    Job* job_ = nullptr;
    std::size_t depth_ = 0;
    /// Of the outermost call, if that is an operation's.
    std::span<const strake_value> first_arguments_;
    bool is_loading_ = true;
    Arena loading_arena_;
    std::int64_t generation_ = 0;
    std::shared_ptr<const Schema> schema_;
    Declarations declarations_;
    std::vector<void*> handlers_;

    Failures failures_{*this};
    Loans loans_{context()};
    Entities entities_{*this};
    Collections collections_{*this};
    Operations operations_{*this};
    Requiring requiring_;
};

}  // namespace strake::scripting
