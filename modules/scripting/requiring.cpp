#include "requiring.hpp"

#include <algorithm>

#include "natives.hpp"

namespace strake::scripting {
namespace {

duk_ret_t require_file(Engine& engine) {
    duk_context* context = engine.context();
    const std::string_view request = engine.read(Form::text, 0, "path").as_text();
    duk_push_current_function(context);
    duk_get_prop_literal(context, -1, DUK_HIDDEN_SYMBOL("from"));
    engine.requiring().push_exports(
        engine.program().sources.resolve(duktape::to_text(context, -1), request));
    return 1;
}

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

Requiring::Requiring(Engine& engine, Bytecode* staging) : engine_(engine), staging_(staging) {
    duk_push_bare_object(engine.context());
    modules_ = engine.keep();
    push_require(eval_file);
    duk_put_global_literal(engine.context(), "require");
}

void Requiring::push_require(std::string_view from) {
    duk_push_c_function(engine_.context(), native<require_file>, 1);
    duktape::push_text(engine_.context(), from);
    duk_put_prop_literal(engine_.context(), -2, DUK_HIDDEN_SYMBOL("from"));
}

void Requiring::push_json(const std::string& path) {
    duk_context* context = engine_.context();
    const std::string text = engine_.program().sources.text(path);
    const auto parse = [](duk_context* heap, void* /*nothing*/) {
        duk_json_decode(heap, -1);
        return 1;
    };
    duktape::push_text(context, text);
    if (duk_safe_call(context, parse, nullptr, 1, 1) == DUK_EXEC_SUCCESS) return;
    const std::string why = duktape::to_text(context, -1);
    const auto offset = std::strtoul(why.substr(why.rfind(' ') + 1).c_str(), nullptr, 10);
    const auto line = std::ranges::count(std::string_view{text}.substr(0, offset), '\n') + 1;
    throw Mistake(engine_.program().sources.place(path, static_cast<int>(line)), " is not JSON");
}

void Requiring::push_wrapper(const std::string& path) {
    duk_context* context = engine_.context();
    if (is_staging()) {
        std::string text = engine_.program().sources.text(path);
        if (text.starts_with("#!")) text.replace(0, 2, "//");
        if (text.ends_with('\n')) text.pop_back();
        // It starts on the file's first line, so that the lines keep their numbers.
        duktape::push_text(context, cat("(function (exports, require, module) {", text, "\n})"));
        duktape::push_text(context, path);
        duk_compile(context, DUK_COMPILE_EVAL | DUK_COMPILE_STRICT);
        duk_dump_function(context);
        std::size_t size = 0;
        const auto* code = static_cast<const char*>(duk_get_buffer(context, -1, &size));
        (*staging_)[path].assign(code, size);
    } else {
        const std::string& code = engine_.program().bytecode.at(path);
        std::ranges::copy(code, static_cast<char*>(duk_push_fixed_buffer(context, code.size())));
    }
    duk_load_function(context);
    duk_call(context, 0);
}

void Requiring::push_exports(const std::string& path) {
    duk_context* context = engine_.context();
    duk_push_heapptr(context, modules_);
    const duk_idx_t all = duk_get_top_index(context);
    const duk_idx_t module = all + 1;
    duktape::push_text(context, path);
    if (duk_get_prop(context, all) == 0) {
        duk_pop(context);
        duk_push_object(context);
        path.ends_with(".json") ? push_json(path) : static_cast<void>(duk_push_object(context));
        // In a job only JSON can be new. It is not kept, so an edit of it would be lost.
        if (!engine_.is_loading()) freeze_json(context);
        duktape::define(context, module, "exports");
        // Before it runs, for files that require each other.
        if (engine_.is_loading()) {
            duk_dup(context, module);
            duktape::define(context, all, path);
        }
        if (path.ends_with(".js")) run(path, all);
    }
    duk_get_prop_literal(context, module, "exports");
    duk_replace(context, all);
    duk_pop(context);
}

void Requiring::run(const std::string& path, duk_idx_t all) {
    struct File {
        Requiring* self;
        const std::string* path;
    } file{this, &path};
    const auto call = [](duk_context* context, void* given) {
        return guarded(Engine::of(context), [&] {
            const auto [self, name] = *static_cast<File*>(given);
            const duk_idx_t module = duk_get_top_index(context);
            self->push_wrapper(*name);
            duk_get_prop_literal(context, module, "exports");
            duk_dup_top(context);
            self->push_require(*name);
            duk_dup(context, module);
            duk_call_method(context, 3);
            return 0;
        });
    };
    duk_context* context = engine_.context();
    if (duk_safe_call(context, call, &file, 0, 1) != DUK_EXEC_SUCCESS) {
        // Its turn comes again, so a script that catches this cannot leave it half loaded.
        duktape::push_text(context, path);
        duk_del_prop(context, all);
        static_cast<void>(duk_throw(context));
    }
    duk_pop(context);
}

}  // namespace strake::scripting
