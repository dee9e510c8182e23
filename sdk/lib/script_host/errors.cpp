#include <charconv>

#include <strake/internal/duktape/values.hpp>
#include <strake/internal/script_host/errors.hpp>
#include <strake/internal/script_host/natives.hpp>

namespace strake::script_host {
namespace {

constexpr std::size_t max_message_bytes = 2000;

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

}  // namespace

Thrown take_thrown(duk_context* context) {
    Thrown thrown;
    duk_safe_call(context, inspect_thrown, &thrown, 1, 0);
    return thrown;
}

/// From lines such as `    at name (file.js:3) strict`.
std::vector<Frame> frames_in(std::string_view stack, const Sources& sources) {
    constexpr std::string_view opening = "\n    at ";
    std::vector<Frame> frames;
    for (auto at = stack.find(opening); at != std::string_view::npos; at = stack.find(opening)) {
        stack.remove_prefix(at + opening.size());
        const std::string_view line = stack.substr(0, stack.find('\n'));
        const std::size_t open = line.find(" (");
        if (open == std::string_view::npos) continue;
        const std::string_view rest = line.substr(open + 2);
        const std::string_view place = rest.substr(0, rest.rfind(')'));
        const std::string_view file = place.substr(0, place.rfind(':'));
        if (file == place || (!sources.has(file) && file != eval_file)) continue;
        int number = 0;
        std::from_chars(place.begin() + file.size() + 1, place.end(), number);
        frames.push_back({std::string{line.substr(0, open)}, sources.place(file, number)});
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

std::string with_advice_on_syntax(const std::string& message) {
    const std::size_t line = message.rfind(" (line ");
    if (!message.starts_with("SyntaxError: ") || line == std::string::npos) return message;
    const bool is_stray = message.starts_with("SyntaxError: invalid token");
    return cat(message.substr(0, line), is_stray ? ", such as a curly quote or a long dash" : "",
               "; scripts are strict ES5, so compile let, =>, class and `...` with TypeScript");
}

std::string calling_place(duk_context* context, const Sources& sources) {
    const duk_idx_t top = duk_get_top(context);
    std::string place = "a script";
    // Built-ins such as `forEach` may stand between.
    for (duk_int_t level = -2;; --level) {
        duk_set_top(context, top);
        duk_inspect_callstack_entry(context, level);
        if (duk_is_undefined(context, -1) != 0) break;
        duk_get_prop_literal(context, top, "lineNumber");
        duk_get_prop_literal(context, top, "function");
        if (duk_is_ecmascript_function(context, -1) == 0) continue;
        duk_get_prop_literal(context, -1, "fileName");
        const std::string file = duktape::to_text(context, -1);
        if (!sources.has(file) && file != eval_file) continue;
        place = sources.place(file, duk_get_int(context, top + 1));
        break;
    }
    duk_set_top(context, top);
    return place;
}

void push_error(duk_context* context, duk_errcode_t kind, std::string_view message) {
    // Without a file, so that the script's own comes first.
    duk_push_error_object_raw(context, kind, nullptr, 0, "%s", "");
    duktape::push_text(context, message);
    duk_put_prop_literal(context, -2, "message");
}

Refusals::Refusals(duktape::Heap& heap, duk_c_function make, duk_c_function raise)
    : context_(heap.context()) {
    duk_push_global_object(context_);
    add_natives(context_, {{"Refusal", make, 2}, {"refuse", raise, 2}});
    duk_eval_string(context_, R"(Refusal.prototype = Object.create(Error.prototype, {
        name: {value: "Refusal"}, constructor: {value: Refusal}}))");
    duk_push_true(context_);
    duk_put_prop_literal(context_, -2, DUK_HIDDEN_SYMBOL("refusal"));
    prototype_ = heap.keep();
    duk_pop(context_);
}

void Refusals::push(std::string_view code, std::string_view message) {
    push_error(context_, DUK_ERR_ERROR, message);
    duk_push_heapptr(context_, prototype_);
    duk_set_prototype(context_, -2);
    duktape::push_text(context_, code);
    duktape::define(context_, -2, "code");
}

void Refusals::make_from_arguments(std::string_view code) {
    if (code.empty() || code.find(' ') != std::string_view::npos) {
        throw duktape::Mistake(
            R"(a refusal's code is one word, as in refuse("too_far", "step closer"))");
    }
    const bool has_message = duk_is_undefined(context_, 1) == 0;
    push(code, has_message ? duktape::to_text(context_, 1) : std::string{code});
}

}  // namespace strake::script_host
