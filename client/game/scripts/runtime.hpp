// One heap with one release's scripts in it, and the way from the client into them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <strake/internal/script_host/errors.hpp>
#include <strake/internal/script_host/natives.hpp>
#include <strake/internal/script_host/requiring.hpp>

#include "game/scripts/automation.hpp"
#include "game/scripts/calls.hpp"
#include "game/scripts/drawing.hpp"
#include "game/scripts/entities.hpp"
#include "game/scripts/events.hpp"
#include "game/scripts/offers.hpp"
#include "game/scripts/scripts.hpp"

namespace strake::game::scripts {

using duktape::Mistake;
using script_host::add_natives;
using script_host::return_flag;

class Runtime final : public duktape::Heap, public std::enable_shared_from_this<Runtime> {
public:
    Runtime(const ScriptHost& host, ScriptOptions options, script_host::Sources sources);

    static Runtime& of(duk_context* context) { return static_cast<Runtime&>(Heap::of(context)); }

    /// Runs every file. One that fails is reported, and loses its callbacks.
    void start();

    /// Calls the function with what `arguments` pushes, and then `result` with its result on top of
    /// the stack. False if it has been released, or has failed and been reported. A function that
    /// is stopped at a limit is never called again, under any number.
    bool call(Callback callback, const std::function<void()>& arguments = {},
              const std::function<void()>& result = {});
    /// Likewise, but a refusal is no failure that needs reporting.
    bool call_refusable(Callback callback, const std::function<void()>& arguments,
                        const std::function<void()>& result);
    void release(Callback callback);
    bool holds(Callback callback) const { return kept_.contains(callback); }

    // For native functions.

    /// Throws Mistake unless it is a function.
    Callback keep_callback(duk_idx_t index, std::string_view what);
    void push_failure(const std::exception& error);
    void log(const std::string& line) const;

    const ScriptHost& host() const { return host_; }
    const script_host::Sources& sources() const { return sources_; }
    script_host::Refusals& refusals() { return refusals_; }
    Entities& entities() { return entities_; }
    Events& events() { return events_; }
    Calls& calls() { return calls_; }
    Drawing& drawing() { return drawing_; }
    Offers& offers() { return offers_; }
    Automation& automation() { return automation_; }

private:
    class Requiring final : public script_host::Requiring {
    public:
        explicit Requiring(Runtime& runtime)
            : script_host::Requiring(runtime, runtime.sources()), runtime_(runtime) {}

    private:
        void push_code(const std::string& path) override;
        void push_failure(const std::exception& error) override { runtime_.push_failure(error); }
        Runtime& runtime_;
    };
    struct Kept {
        std::string file;
        /// Where it was handed over.
        std::string place;
        void* function = nullptr;
    };
    enum class Outcome : std::uint8_t { done, failed, stopped };

    double now_ms() override;
    /// A failure that has no place of its own gets `place`.
    Outcome protect(const std::string& place, Millis time, const std::function<void()>& body);
    void report(const std::string& place, Stop stop, Millis time);
    void release_from(const std::string& file);
    void forget_released();
    /// Ends all scripts if there have been too many, or if what they hold leaves them no room.
    void count_stop();
    bool has_room();

    ScriptHost host_;
    ScriptOptions options_;
    script_host::Sources sources_;
    /// Each callback's function, by its number.
    void* functions_ = nullptr;
    std::map<Callback, Kept> kept_;
    std::vector<Callback> released_;
    std::uint32_t last_callback_ = 0;
    std::set<std::string> reported_;
    /// Functions that `functions_` keeps alive for good, so that no other gets their address.
    std::set<void*> stopped_functions_;
    int stops_ = 0;
    bool may_refuse_ = false;
    bool ended_ = false;

    script_host::Refusals refusals_;
    Requiring requiring_{*this};
    Entities entities_{*this};
    Events events_{*this};
    Calls calls_{*this};
    Drawing drawing_{*this};
    Offers offers_{*this};
    Automation automation_;
};

/// `Body` finds its arguments on duktape's stack, and returns 1 if it has pushed a result. What it
/// throws becomes a script's error.
template <duk_ret_t (*Body)(Runtime&)>
duk_ret_t native(duk_context* context) {
    Runtime& runtime = Runtime::of(context);
    try {
        return Body(runtime);
    } catch (const std::exception& error) {
        runtime.push_failure(error);
    }
    return duk_throw(context);
}

/// Makes a global object of native functions.
void add_global(duk_context* context, const char* name,
                std::initializer_list<script_host::Native> natives);

/// `view`, `sounds` and `texts`.
void add_presentation(Runtime& runtime);
/// `ui`.
void add_panels(Runtime& runtime);

}  // namespace strake::game::scripts
