#include "failures.hpp"

#include <charconv>

#include "natives.hpp"

namespace strake::scripting {
namespace {

using Stop = duktape::Heap::Stop;

constexpr std::size_t max_message_bytes = 2000;
/// For reading an error, which may run the script's own getters.
constexpr Millis time_to_describe{100};

struct Frame {
    std::string function;
    std::string place;
};

/// What a script threw.
struct Thrown {
    enum class Kind : std::uint8_t { error, refusal, fault };
    Kind kind = Kind::error;
    std::string code;
    std::string message = "an error that cannot be shown";
    std::string stack;
};

void push_error(duk_context* context, duk_errcode_t kind, std::string_view message) {
    // Without a file, so that the script's own comes first.
    duk_push_error_object_raw(context, kind, nullptr, 0, "%s", "");
    duktape::push_text(context, message);
    duk_put_prop_literal(context, -2, "message");
}

std::string text_member(duk_context* context, duk_idx_t object, const char* key) {
    duk_get_prop_string(context, object, key);
    std::string text = duktape::to_text(context, -1);
    duk_pop(context);
    return text;
}

duk_ret_t inspect_thrown(duk_context* context, void* out) {
    Thrown& thrown = *static_cast<Thrown*>(out);
    const duk_idx_t error = duk_get_top_index(context);
    if (duk_is_error(context, error) == 0) {
        if (duk_is_object(context, error) != 0) duk_json_encode(context, error);
        thrown.message = cat("it threw ", duktape::to_text(context, error),
                             "; throw an Error, which has a line and a stack, or call refuse");
        return 0;
    }
    thrown.stack = text_member(context, error, "stack");
    thrown.message = text_member(context, error, "message");
    if (duk_get_prop_literal(context, error, DUK_HIDDEN_SYMBOL("refusal")) != 0) {
        thrown.code = text_member(context, error, "code");
        thrown.kind = Thrown::Kind::refusal;
    } else if (duk_get_prop_literal(context, error, DUK_HIDDEN_SYMBOL("fault")) != 0) {
        thrown.kind = Thrown::Kind::fault;
    } else {
        thrown.message = cat(text_member(context, error, "name"), ": ", thrown.message);
    }
    return 0;
}

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + before.size());
    return text.substr(0, text.rfind(after));
}

/// Those in scripts, from lines such as `    at name (file.js:3) strict`.
std::vector<Frame> frames_in(std::string_view stack, const Sources& sources) {
    constexpr std::string_view opening = "\n    at ";
    std::vector<Frame> frames;
    for (auto at = stack.find(opening); at != std::string_view::npos; at = stack.find(opening)) {
        stack.remove_prefix(at + opening.size());
        const std::string_view line = stack.substr(0, stack.find('\n'));
        const std::string_view place = between(line, " (", ")");
        const std::string_view file = place.substr(0, place.rfind(':'));
        if (file == place || (!sources.has(file) && file != eval_file)) continue;
        int number = 0;
        std::from_chars(place.begin() + file.size() + 1, place.end(), number);
        frames.push_back(
            {std::string{line.substr(0, line.find(" ("))}, sources.place(file, number)});
    }
    return frames;
}

std::string located(std::string_view place, std::string_view message,
                    const std::vector<Frame>& frames) {
    std::string text = cat(frames.empty() ? place : frames.front().place, ": ",
                           message.size() > max_message_bytes
                               ? printable(message.substr(0, max_message_bytes)) + "..."
                               : std::string{message});
    if (frames.size() < 2) return text;
    // On one line, as the log has it.
    std::vector<std::string> calls;
    calls.reserve(frames.size());
    for (const Frame& frame : frames) {
        const bool is_named = frame.function != "[anon]" && frame.function != "eval";
        calls.push_back(is_named ? cat(frame.function, " at ", frame.place) : frame.place);
    }
    return cat(text, " (stack: ", join(calls, " < "), ")");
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
    if (message.starts_with("SyntaxError: ") && message.find(" (line ") != std::string::npos) {
        return cat(message.substr(0, message.rfind(" (line ")),
                   "; scripts are strict ES5, so compile let, =>, class and `...` with TypeScript");
    }
    if (message.starts_with("ReferenceError: identifier '")) {
        return message + advice_on_name(engine, between(message, "'", "'"));
    }
    if (message == "TypeError: setter undefined") {
        return "TypeError: this member is read-only; if it is a cell's x or y, make a new [x, y]";
    }
    const std::string_view member = between(message, "not callable (property '", "' of ");
    return member.empty() ? message : message + suggest_operation(engine, member, false);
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
    const std::string_view code = engine.read(Form::text, 0, "code").as_text();
    if (code.empty() || code.find(' ') != std::string_view::npos) {
        throw Mistake("a refusal's code is one word, as in refuse(\"too_far\", \"step closer\")");
    }
    const bool has_message = duk_is_undefined(engine.context(), 1) == 0;
    engine.failures().push_refusal(
        code, has_message ? duktape::to_text(engine.context(), 1) : std::string{code});
    return 1;
}

duk_ret_t throw_refusal(Engine& engine) {
    make_refusal(engine);
    return duk_throw(engine.context());
}

}  // namespace

Failures::Failures(Engine& engine) : engine_(engine) {
    duk_context* context = engine.context();
    duk_push_global_object(context);
    add_natives(context,
                {{"Refusal", native<make_refusal>, 2}, {"refuse", native<throw_refusal>, 2}});
    duk_eval_string(context, R"(Refusal.prototype = Object.create(Error.prototype, {
        name: {value: "Refusal"}, constructor: {value: Refusal}}))");
    duk_push_true(context);
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("refusal"));
    refusal_prototype_ = engine.keep();
    duk_pop(context);
}

void Failures::push_refusal(std::string_view code, std::string_view message) {
    duk_context* context = engine_.context();
    push_error(context, DUK_ERR_ERROR, message);
    duk_push_heapptr(context, refusal_prototype_);
    duk_set_prototype(context, -2);
    duktape::push_text(context, code);
    duktape::define(context, -2, "code");
}

void Failures::push(const std::exception& error) {
    duk_context* context = engine_.context();
    duk_require_stack(context, 4);
    if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) {
        push_refusal(refusal->code(), error.what());
        return;
    }
    const bool is_mistake = dynamic_cast<const Mistake*>(&error) != nullptr;
    push_error(context, is_mistake ? DUK_ERR_TYPE_ERROR : DUK_ERR_ERROR, error.what());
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
    Thrown thrown;
    if (stop != Stop::none) engine_.allow(time_to_describe);
    duk_safe_call(engine_.context(), inspect_thrown, &thrown, 1, 0);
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
