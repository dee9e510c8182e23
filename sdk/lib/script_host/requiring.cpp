#include <algorithm>
#include <cstdlib>

#include <strake/internal/duktape/values.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/internal/script_host/requiring.hpp>

namespace strake::script_host {
namespace {

/// The value on top of the stack, with all that it holds.
void freeze_json(duk_context* context) {
    constexpr duk_idx_t stack_per_level = 3;
    if (duk_is_object(context, -1) == 0) return;
    duk_require_stack(context, stack_per_level);
    duk_enum(context, -1, DUK_ENUM_OWN_PROPERTIES_ONLY);
    for (; duk_next(context, -1, 1) != 0; duk_pop_2(context)) freeze_json(context);
    duk_pop(context);
    duktape::freeze(context, -1);
}

}  // namespace

template <class Body>
duk_ret_t Requiring::guarded(const Body& body) {
    try {
        return body();
    } catch (const std::exception& error) {
        push_failure(error);
    }
    return duk_throw(context_);
}

Requiring::Requiring(duktape::Heap& heap, const Sources& sources)
    : context_(heap.context()), sources_(sources) {
    duk_push_bare_object(context_);
    modules_ = heap.keep();
}

duk_ret_t Requiring::require_file(duk_context* context) {
    duk_push_current_function(context);
    duk_get_prop_literal(context, 1, DUK_HIDDEN_SYMBOL("owner"));
    Requiring& self = *static_cast<Requiring*>(duk_get_pointer(context, -1));
    return self.guarded([&] {
        if (duk_is_string(context, 0) == 0) throw duktape::Mistake("require takes a path");
        duk_get_prop_literal(context, 1, DUK_HIDDEN_SYMBOL("from"));
        const std::string from = duktape::to_text(context, -1);
        self.push_exports(self.sources_.resolve(from, duktape::to_text(context, 0)));
        return 1;
    });
}

void Requiring::push_require(std::string_view from) {
    duk_push_c_function(context_, require_file, 1);
    duktape::push_text(context_, from);
    duk_put_prop_literal(context_, -2, DUK_HIDDEN_SYMBOL("from"));
    duk_push_pointer(context_, this);
    duk_put_prop_literal(context_, -2, DUK_HIDDEN_SYMBOL("owner"));
}

void Requiring::push_json(const std::string& path) {
    const std::string text = sources_.text(path);
    const auto parse = [](duk_context* heap, void* /*nothing*/) {
        duk_json_decode(heap, -1);
        return 1;
    };
    duktape::push_text(context_, text);
    if (duk_safe_call(context_, parse, nullptr, 1, 1) == DUK_EXEC_SUCCESS) return;
    const std::string why = duktape::to_text(context_, -1);
    const auto offset = std::strtoul(why.substr(why.rfind(' ') + 1).c_str(), nullptr, 10);
    const auto line = std::ranges::count(std::string_view{text}.substr(0, offset), '\n') + 1;
    throw duktape::Mistake(sources_.place(path, static_cast<int>(line)), " is not JSON");
}

void Requiring::push_code(const std::string& path) {
    std::string text = sources_.text(path);
    if (text.starts_with("#!")) text.replace(0, 2, "//");
    if (text.ends_with('\n')) text.pop_back();
    // It starts on the file's first line, so that the lines keep their numbers.
    duktape::push_text(context_, cat("(function (exports, require, module) {", text, "\n})"));
    duktape::push_text(context_, path);
    duk_compile(context_, DUK_COMPILE_EVAL | DUK_COMPILE_STRICT);
}

void Requiring::push_exports(const std::string& path) {
    duk_push_heapptr(context_, modules_);
    const duk_idx_t all = duk_get_top_index(context_);
    const duk_idx_t module = all + 1;
    duktape::push_text(context_, path);
    if (duk_get_prop(context_, all) == 0) {
        duk_pop(context_);
        duk_push_object(context_);
        has_ending(path, ".json") ? push_json(path) : static_cast<void>(duk_push_object(context_));
        // An edit of what is not kept would be lost.
        if (!keeps_modules()) freeze_json(context_);
        duktape::define(context_, module, "exports");
        // Before it runs, for files that require each other.
        if (keeps_modules()) {
            duk_dup(context_, module);
            duktape::define(context_, all, path);
        }
        if (has_ending(path, ".js")) run(path, all);
    }
    duk_get_prop_literal(context_, module, "exports");
    duk_replace(context_, all);
    duk_pop(context_);
}

void Requiring::run(const std::string& path, duk_idx_t all) {
    struct File {
        Requiring* self;
        const std::string* path;
    } file{this, &path};
    const auto call = [](duk_context* context, void* given) {
        const File& its = *static_cast<File*>(given);
        return its.self->guarded([&] {
            const duk_idx_t module = duk_get_top_index(context);
            its.self->push_code(*its.path);
            duk_call(context, 0);
            duk_get_prop_literal(context, module, "exports");
            duk_dup_top(context);
            its.self->push_require(*its.path);
            duk_dup(context, module);
            duk_call_method(context, 3);
            return 0;
        });
    };
    if (duk_safe_call(context_, call, &file, 0, 1) != DUK_EXEC_SUCCESS) {
        // Its turn comes again, so a script that catches this cannot leave it half loaded.
        duktape::push_text(context_, path);
        duk_del_prop(context_, all);
        static_cast<void>(duk_throw(context_));
    }
    duk_pop(context_);
}

}  // namespace strake::script_host
