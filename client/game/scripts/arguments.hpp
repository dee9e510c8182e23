// Points, boxes, colours and texts, from a script and to it. Each `read_` throws duktape::Mistake,
// which names the value as `what`.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <strake/internal/duktape/values.hpp>

#include "game/art/fonts.hpp"

namespace strake::game::scripts {

/// False for `undefined`, `null` and an argument that was left out.
bool is_given(duk_context* context, duk_idx_t index);

/// Calls `read` with the index of a member, if the object and that member are given.
template <class Read>
void with_member(duk_context* context, duk_idx_t object, const char* key, const Read& read) {
    if (duk_is_object(context, object) == 0) return;
    duk_get_prop_string(context, object, key);
    if (is_given(context, -1)) read(duk_get_top_index(context));
    duk_pop(context);
}

/// Unless they are left out, they must be an object with no other members than these.
void expect_options(duk_context* context, duk_idx_t options,
                    std::initializer_list<std::string_view> known);
/// An option, or `fallback` if it is not given.
bool flag_option(duk_context* context, duk_idx_t options, const char* key, bool fallback = false);
float number_option(duk_context* context, duk_idx_t options, const char* key, float fallback);
/// For `(name, options?, function)`: puts `undefined` in the place of options that were left out.
void make_room_for_options(duk_context* context);

/// Finite, and small enough to draw with.
float read_number(duk_context* context, duk_idx_t index, std::string_view what);
float read_number(duk_context* context, duk_idx_t index, std::string_view what, float fallback);
std::string read_string(duk_context* context, duk_idx_t index, std::string_view what);
/// Its position among `names`.
std::size_t read_choice(duk_context* context, duk_idx_t index, std::string_view what,
                        const std::vector<std::string>& names);
Vec read_point(duk_context* context, duk_idx_t index, std::string_view what);
Rect read_box(duk_context* context, duk_idx_t index, std::string_view what);
/// As `parse_color` reads it, or the name of one of the theme's.
Color read_color(duk_context* context, duk_idx_t index, Color fallback);
/// A string, which is never read for tags; a number; `{text, color}`; or an array of these.
Text read_text(duk_context* context, duk_idx_t index, std::string_view what);
/// The name of one of the theme's, or an object of changes to its `body`.
TextStyle read_style(duk_context* context, duk_idx_t index);

/// These set a member of the object on top of the stack.
void put_number(duk_context* context, const char* key, double number);
void put_flag(duk_context* context, const char* key, bool flag);
void put_string(duk_context* context, const char* key, std::string_view text);

void push_point(duk_context* context, Vec point);
void push_box(duk_context* context, const Rect& box);
/// Into an object that a script has passed.
void write_box(duk_context* context, duk_idx_t index, const Rect& box);
/// An array of `{text, color}` whose `toString` gives the plain text.
void push_rich_text(duk_context* context, const Text& text);

}  // namespace strake::game::scripts
