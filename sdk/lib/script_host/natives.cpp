#include <strake/internal/duktape/values.hpp>
#include <strake/internal/script_host/natives.hpp>

namespace strake::script_host {
namespace {

constexpr std::size_t max_log_bytes = 8192;

/// Objects as JSON where they have one, and entities as their ids.
std::string shown_at(duk_context* context, duk_idx_t index) {
    const auto encode = [](duk_context* heap, void* /*nothing*/) {
        duk_json_encode(heap, -1);
        return 1;
    };
    if (duk_is_object(context, index) != 0 && duk_is_error(context, index) == 0) {
        duk_dup(context, index);
        if (duk_safe_call(context, encode, nullptr, 1, 1) == DUK_EXEC_SUCCESS &&
            duk_is_string(context, -1) != 0) {
            duk_swap_top(context, index);
        }
        duk_pop(context);
    }
    return duktape::to_text(context, index);
}

}  // namespace

void add_natives(duk_context* context, std::initializer_list<Native> natives) {
    for (const Native& each : natives) {
        duk_push_c_function(context, each.function, each.arguments);
        duk_set_magic(context, -1, each.magic);
        duktape::define(context, -2, each.name);
    }
}

std::string console_line(duk_context* context, std::string_view place) {
    std::string line = cat(place, ":");
    for (duk_idx_t i = 0; i < duk_get_top(context) && line.size() < max_log_bytes; ++i) {
        line += cat(" ", shown_at(context, i));
    }
    return line.size() > max_log_bytes ? printable(line.substr(0, max_log_bytes)) + "..." : line;
}

}  // namespace strake::script_host
