#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include <strake/internal/duktape/values.hpp>

#include "internals.hpp"
#include "library.hpp"

namespace strake::duktape {
namespace {

using Form = ValueType::Form;

constexpr double inexact = 0x1p53;
/// What one level of a nested value puts on duktape's stack, and more.
constexpr duk_idx_t stack_per_level = 8;

constexpr const char* cell_prototype = R"(Object.create(Array.prototype, {
    x: {get: function () { return this[0]; }},
    y: {get: function () { return this[1]; }},
    equals: {value: function (other) {
        if (!other) return false;
        return Array.isArray(other) ? this[0] === other[0] && this[1] === other[1]
                                    : this[0] === other.x && this[1] === other.y;
    }}
}))";

/// The type of a map's value or a struct's field, or null if it may be anything.
const ValueType* type_of_member(const ValueType& type, View key) {
    if (type.form == Form::map) return &type.parts[1];
    if (type.form != Form::structure || key.kind() != Kind::text) return nullptr;
    const auto at =
        static_cast<std::size_t>(std::ranges::find(type.names, key.as_text()) - type.names.begin());
    return at < type.parts.size() ? &type.parts[at] : nullptr;
}

View number_as(const ValueType& type, double number, std::string_view what) {
    if (std::isinf(number) || (type.form == Form::integer && std::abs(number) >= inexact)) {
        refuse("out_of_range", "'", what, "' is beyond what a script's number holds");
    }
    if (type.form == Form::real) return number;
    if (std::trunc(number) == number && std::abs(number) < inexact) {
        return static_cast<std::int64_t>(number);
    }
    if (type.form == Form::integer) {
        throw Mistake("'", what, "' takes a whole number within 2^53, not ", number,
                      std::isnan(number) ? "" : "; use Math.round or Math.floor");
    }
    return number;
}

/// An object's keys are strings, whatever they stand for.
View key_as(const ValueType& type, View key) {
    if (type.form != Form::map || type.parts[0].kind() != Kind::integer) return key;
    const std::string_view text = key.as_text();
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && end == text.end() ? View{number} : key;
}

}  // namespace

void define(duk_context* context, duk_idx_t object, std::string_view key) {
    object = duk_normalize_index(context, object);
    push_text(context, key);
    duk_swap_top(context, -2);
    duk_def_prop(context, object, DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_SET_WEC);
}

void define_fixed(duk_context* context, duk_idx_t object, std::string_view key) {
    object = duk_normalize_index(context, object);
    push_text(context, key);
    duk_swap_top(context, -2);
    duk_def_prop(context, object,
                 DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_CLEAR_WEC | DUK_DEFPROP_FORCE);
}

void freeze(duk_context* context, duk_idx_t index) {
    internals::freeze(context, index);
}

void thaw(duk_context* context, duk_idx_t index) {
    internals::thaw(context, index);
}

Values::Values(Heap& heap) : context_(heap.context()) {
    push_built_in(context_, cell_prototype);
    cell_prototype_ = heap.keep();
}

void Values::push_entity(Id id) {
    duk_push_number(context_, static_cast<double>(id));
}

void Values::push(const ValueType& type, View value, Copy copy) {
    switch (value.kind()) {
        case Kind::nil:
            duk_push_null(context_);
            break;
        case Kind::boolean:
            duk_push_boolean(context_, value.as_bool() ? 1 : 0);
            break;
        case Kind::integer:
            if (const std::int64_t number = value.as_int(); type.form == Form::entity) {
                number > 0 ? push_entity(static_cast<Id>(number)) : duk_push_null(context_);
            } else if (std::in_range<duk_int_t>(number)) {
                duk_push_int(context_, static_cast<duk_int_t>(number));
            } else if (is_exact(number)) {
                duk_push_number(context_, static_cast<double>(number));
            } else {
                throw Mistake("a script's number cannot hold ", number, " exactly");
            }
            break;
        case Kind::real:
            duk_push_number(context_, value.as_real());
            break;
        case Kind::text:
            push_text(context_, value.as_text());
            break;
        case Kind::bytes:
            std::ranges::copy(value.as_bytes(),
                              static_cast<char*>(duk_push_fixed_buffer(context_, value.size())));
            if (copy == Copy::frozen) watch_bytes();
            break;
        case Kind::list:
            push_list(type, value, copy);
            break;
        case Kind::map:
            push_map(type, value, copy);
            break;
    }
}

void Values::push_list(const ValueType& type, View list, Copy copy) {
    duk_require_stack(context_, stack_per_level);
    duk_push_array(context_);
    duk_uarridx_t next = 0;
    for (const View item : list.items()) {
        push(type.form == Form::list ? type.parts[0] : any_, item, copy);
        duk_put_prop_index(context_, -2, next++);
    }
    if (type.form == Form::cell) {
        duk_push_heapptr(context_, cell_prototype_);
        duk_set_prototype(context_, -2);
    }
    if (copy == Copy::frozen) freeze(context_, -1);
}

void Values::push_map(const ValueType& type, View map, Copy copy) {
    duk_require_stack(context_, stack_per_level);
    duk_push_object(context_);
    for (const auto [key, item] : map.entries()) {
        const ValueType* member = type_of_member(type, key);
        push(member != nullptr ? *member : any_, item, copy);
        define(context_, -2, key.kind() == Kind::text ? std::string{key.as_text()} : to_json(key));
    }
    if (copy == Copy::frozen) freeze(context_, -1);
}

View Values::read(const ValueType& type, duk_idx_t index, Scratch scratch, std::string_view what) {
    const View value = convert(type, duk_normalize_index(context_, index), {scratch, what});
    if (type.form == Form::integer && value.kind() == Kind::integer) return value;
    try {
        check_type(type, value, what);
    } catch (const Refusal& cause) {
        throw Mistake(cause.what());
    }
    return value;
}

void Values::take_room(std::size_t bytes, const Reading& reading) {
    if (bytes > room_) {
        throw Mistake("'", reading.what, "' is too large for the memory limit of ", allowed_,
                      " bytes");
    }
    room_ -= bytes;
}

View Values::convert(const ValueType& type, duk_idx_t index, Reading reading) {
    switch (duk_get_type(context_, index)) {
        case DUK_TYPE_NONE:
        case DUK_TYPE_UNDEFINED:
        case DUK_TYPE_NULL:
            return {};
        case DUK_TYPE_BOOLEAN:
            return duk_get_boolean(context_, index) != 0;
        case DUK_TYPE_NUMBER:
            return number_as(type, duk_get_number(context_, index), reading.what);
        case DUK_TYPE_STRING:
            return convert_text(index, reading);
        default:
            if (++reading.depth > max_nesting) {
                throw Mistake("'", reading.what, "' is nested more than ", max_nesting,
                              " deep, or holds itself");
            }
            return convert_object(type, index, reading);
    }
}

View Values::convert_text(duk_idx_t index, const Reading& reading) {
    const std::string text = to_text(context_, index);
    take_room(text.size(), reading);
    return reading.scratch.copy(text);
}

View Values::convert_object(const ValueType& type, duk_idx_t index, const Reading& reading) {
    duk_require_stack(context_, stack_per_level);
    if (const auto own = read_own(index)) {
        take_room(flat_size(*own), reading);
        return reading.scratch.copy(*own);
    }
    if (duk_is_buffer_data(context_, index) != 0) {
        std::size_t size = 0;
        const auto* data = static_cast<const char*>(duk_get_buffer_data(context_, index, &size));
        take_room(size, reading);
        return reading.scratch.copy(View::bytes({data, size}));
    }
    if (duk_is_function(context_, index) != 0) {
        throw Mistake("'", reading.what, "' is or holds a function, which cannot leave the script");
    }
    if (duk_is_array(context_, index) != 0) return convert_array(type, index, reading);
    // As for JSON, which makes text of a Date.
    duk_get_prop_literal(context_, index, "toJSON");
    const bool converts_itself = duk_is_function(context_, -1) != 0;
    if (converts_itself) {
        duk_dup(context_, index);
        duk_call_method(context_, 0);
    }
    const View value = converts_itself ? convert(type, duk_get_top_index(context_), reading)
                                       : convert_members(type, index, reading);
    duk_pop(context_);
    return type.form == Form::cell && value.kind() == Kind::map
               ? reading.scratch.list({value["x"], value["y"]})
               : value;
}

View Values::convert_array(const ValueType& type, duk_idx_t index, const Reading& reading) {
    const bool is_set = type.form == Form::map && type.parts[1].form == Form::boolean;
    const std::size_t count = duk_get_length(context_, index);
    const std::size_t stride = is_set ? 2 : 1;
    take_room(count * stride * sizeof(strake_value), reading);
    auto* items = reading.scratch.array<strake_value>(count * stride);
    const ValueType& item_type = is_set || type.form == Form::list ? type.parts[0] : any_;
    for (std::size_t i = 0; i < count; ++i) {
        duk_get_prop_index(context_, index, static_cast<duk_uarridx_t>(i));
        items[i * stride] = convert(item_type, duk_get_top_index(context_), reading).raw();
        if (is_set) items[(i * stride) + 1] = View{true}.raw();
        duk_pop(context_);
    }
    return is_set ? View::map(items, count) : View::list(items, count);
}

View Values::convert_members(const ValueType& type, duk_idx_t index, const Reading& reading) {
    std::vector<strake_value> items;
    duk_enum(context_, index, DUK_ENUM_OWN_PROPERTIES_ONLY);
    while (duk_next(context_, -1, 1) != 0) {
        take_room(2 * sizeof(strake_value), reading);
        const duk_idx_t top = duk_get_top_index(context_);
        if (duk_is_undefined(context_, top) == 0) {
            const View key = key_as(type, convert_text(top - 1, reading));
            const ValueType* member = type_of_member(type, key);
            items.push_back(key.raw());
            items.push_back(convert(member != nullptr ? *member : any_, top, reading).raw());
        }
        duk_pop_2(context_);
    }
    duk_pop(context_);
    auto* kept = reading.scratch.array<strake_value>(items.size());
    std::ranges::copy(items, kept);
    return View::map(kept, items.size() / 2);
}

}  // namespace strake::duktape
