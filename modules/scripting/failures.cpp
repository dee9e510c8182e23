#include "failures.hpp"

#include "natives.hpp"

namespace strake::scripting {
namespace {

using script_host::Frame;
using script_host::Thrown;
using Stop = duktape::Heap::Stop;

/// For reading an error, which may run the script's own getters.
constexpr Millis time_to_describe{100};

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + before.size());
    return text.substr(0, text.rfind(after));
}

/// The operation that an unknown first or last part of a name may have been meant for.
std::string suggest_operation(const Engine& engine, std::string_view part, bool is_prefix) {
    if (engine.is_loading()) {
        return is_prefix ? "; if it is an operation's prefix, those exist only in jobs" : "";
    }
    std::vector<std::string> known;
    for (const auto& [name, signature] : engine.schema().operations()) {
        known.emplace_back(is_prefix ? name.substr(0, name.find('.')) : short_name(name));
    }
    std::erase(known, part);
    return did_you_mean(part, known);
}

/// For a name that is not defined.
std::string advice_on_name(const Engine& engine, std::string_view name) {
    if (name == "setTimeout" || name == "setInterval" || name == "Promise") {
        return "; a call runs to its end, so use entity.schedule, strake.post or strake.system";
    }
    if (name == "Map" || name == "Set") {
        return "; scripts are ES5, so use an object, or a property of type map<K,V> or set<K>";
    }
    const std::string hint = suggest_operation(engine, name, true);
    return hint.empty() ? "; declare it with var, or load its module" : hint;
}

/// Duktape's own messages say little of what to do.
std::string with_advice(const Engine& engine, const std::string& message) {
    constexpr std::string_view about_state =
        ". What outlives a call would differ between workers and survive a rollback, so keep state "
        "in a property: see strake.property and strake.world. If a property gave this value, "
        "assign a changed copy to the property";
    if (message.starts_with("TypeError: ") && !engine.is_loading()) {
        if (message.ends_with(" is not writable")) {
            return cat(between(message, "", " is not writable"), " is frozen", about_state);
        }
        if (message.ends_with(" is not extensible")) {
            return cat(between(message, "", " is not extensible"),
                       " cannot be added to what is frozen", about_state);
        }
        if (message.ends_with(": not configurable") || message.ends_with(": not extensible") ||
            message.ends_with(": not writable") || message.ends_with("length non-writable")) {
            return cat("TypeError: this is frozen", about_state);
        }
    }
    if (message.starts_with("ReferenceError: identifier '")) {
        return message + advice_on_name(engine, between(message, "'", "'"));
    }
    if (message == "TypeError: setter undefined") {
        return "TypeError: this member is read-only; if it is a cell's x or y, make a new [x, y]";
    }
    const std::string_view member = between(message, "not callable (property '", "' of ");
    return member.empty() ? script_host::with_advice_on_syntax(message)
                          : message + suggest_operation(engine, member, false);
}

std::string stop_message(Stop why, const Program& program) {
    if (why == Stop::time) {
        return cat("stopped at the time limit (scripting.time_limit_ms is ",
                   program.time_limit.count(), "); is a loop or a regular expression endless?");
    }
    return cat("stopped at the memory limit (scripting.memory_limit_mb is ",
               program.memory_limit >> 20U, ")");
}

duk_ret_t make_refusal(Engine& engine) {
    engine.failures().refusals().make_from_arguments(engine.read(Form::text, 0, "code").as_text());
    return 1;
}

duk_ret_t throw_refusal(Engine& engine) {
    make_refusal(engine);
    return duk_throw(engine.context());
}

}  // namespace

Failures::Failures(Engine& engine)
    : engine_(engine), refusals_(engine, native<make_refusal>, native<throw_refusal>) {}

void Failures::push(const std::exception& error) {
    duk_context* context = engine_.context();
    duk_require_stack(context, 4);
    if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) {
        refusals_.push(refusal->code(), error.what());
        return;
    }
    const bool is_mistake = dynamic_cast<const Mistake*>(&error) != nullptr;
    script_host::push_error(context, is_mistake ? DUK_ERR_TYPE_ERROR : DUK_ERR_ERROR, error.what());
    if (dynamic_cast<const Fault*>(&error) == nullptr) return;
    duk_push_literal(context, "Fault");
    duktape::define(context, -2, "name");
    duk_push_true(context);
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("fault"));
}

void Failures::push_abort() {
    engine_.stop(Stop::asked);
    duk_push_undefined(engine_.context());
}

void Failures::rethrow(std::string_view place, Thrower thrower) {
    const Stop stop = engine_.stopped();
    if (stop == Stop::asked || !reported_stop_.empty()) {
        duk_pop(engine_.context());
        if (stop == Stop::asked) throw Abort{};
        throw Fault(reported_stop_);
    }
    if (stop != Stop::none) engine_.allow(time_to_describe);
    const Thrown thrown = script_host::take_thrown(engine_.context());
    if (stop != Stop::none) engine_.stop(stop);
    if (thrown.kind == Thrown::Kind::refusal && stop == Stop::none && !engine_.is_loading()) {
        throw Refusal(thrown.code, thrown.message);
    }
    std::vector<Frame> frames = frames_in(thrown.stack, engine_.program().sources);
    if (thrower == Thrower::binding) frames.insert(frames.begin(), {"[anon]", std::string{place}});
    if (stop != Stop::none) {
        reported_stop_ = located(place, stop_message(stop, engine_.program()), frames);
        throw ScriptError(reported_stop_);
    }
    if (thrown.kind == Thrown::Kind::fault) {
        throw Fault(cat(thrown.message, " (called at ",
                        frames.empty() ? place : frames.front().place, ")"));
    }
    throw ScriptError(located(place, with_advice(engine_, thrown.message), frames));
}

}  // namespace strake::scripting
