#include "requiring.hpp"

#include <algorithm>

#include "engine.hpp"

namespace strake::scripting {

Requiring::Requiring(Engine& engine, Bytecode* staging)
    : script_host::Requiring(engine, engine.program().sources), engine_(engine), staging_(staging) {
    push_require(eval_file);
    duk_put_global_literal(engine.context(), "require");
}

void Requiring::push_code(const std::string& path) {
    duk_context* context = engine_.context();
    if (is_staging()) {
        script_host::Requiring::push_code(path);
        duk_dump_function(context);
        std::size_t size = 0;
        const auto* code = static_cast<const char*>(duk_get_buffer(context, -1, &size));
        (*staging_)[path].assign(code, size);
    } else {
        const std::string& code = engine_.program().bytecode.at(path);
        std::ranges::copy(code, static_cast<char*>(duk_push_fixed_buffer(context, code.size())));
    }
    duk_load_function(context);
}

bool Requiring::keeps_modules() const {
    return engine_.is_loading();
}

void Requiring::push_failure(const std::exception& error) {
    engine_.failures().push(error);
}

}  // namespace strake::scripting
