#include "game/scripts/arguments.hpp"

#include <array>
#include <cmath>

#include "game/scripts/runtime.hpp"
#include "game/ui/theme.hpp"

namespace strake::game::scripts {
namespace {

constexpr double max_coordinate = 1e6;
constexpr std::size_t max_string_bytes = 16'384;
constexpr int max_text_depth = 8;
constexpr float min_font_size = 4;
constexpr float max_font_size = 128;

constexpr std::array<std::pair<std::string_view, Color>, 9> theme_colors{{
    {"ink", theme::ink},
    {"muted", theme::muted},
    {"accent", theme::accent},
    {"good", theme::good},
    {"bad", theme::bad},
    {"info", theme::info},
    {"surface", theme::surface},
    {"well", theme::well},
    {"edge", theme::edge},
}};

float number_member(duk_context* context, duk_idx_t object, const char* key,
                    std::string_view what) {
    if (duk_is_object(context, object) == 0) {
        throw Mistake("'", what, "' takes an object with '", key, "'");
    }
    duk_get_prop_string(context, object, key);
    const float number = read_number(context, -1, cat(what, ".", key));
    duk_pop(context);
    return number;
}

[[noreturn]] void reject_name(std::string_view what, const std::string& name,
                              const std::vector<std::string>& names) {
    const std::string hint = did_you_mean(name, names);
    throw Mistake("unknown ", what, " '", printable(name), "'",
                  hint.empty() ? cat("; there are ", join(names, ", ")) : hint);
}

class TextReader {
public:
    TextReader(duk_context* context, std::string_view what) : context_(context), what_(what) {}

    void add(duk_idx_t index, std::optional<Color> color, int depth) {
        if (depth > max_text_depth) throw Mistake("'", what_, "' is nested too deep");
        duk_require_stack(context_, 4);
        if (duk_is_string(context_, index) != 0 || duk_is_number(context_, index) != 0) {
            duk_dup(context_, index);
            const std::string piece = duktape::to_text(context_, -1);
            duk_pop(context_);
            // An empty piece counts too, so that any array comes to an end.
            bytes_ += piece.size() + 1;
            if (bytes_ > max_string_bytes) throw Mistake("'", what_, "' is too long to show");
            text.append(Text{piece, color});
        } else if (duk_is_array(context_, index) != 0) {
            for (duk_uarridx_t i = 0; i < duk_get_length(context_, index); ++i) {
                duk_get_prop_index(context_, index, i);
                add_top(color, depth);
            }
        } else if (duk_is_object(context_, index) != 0) {
            expect_options(context_, index, {"text", "color"});
            with_member(context_, index, "color",
                        [&](duk_idx_t at) { color = read_color(context_, at, {}); });
            duk_get_prop_literal(context_, index, "text");
            add_top(color, depth);
        } else {
            throw Mistake("'", what_, "' takes a string, {text, color} or an array of them");
        }
    }

    Text text;

private:
    void add_top(std::optional<Color> color, int depth) {
        add(duk_get_top_index(context_), color, depth + 1);
        duk_pop(context_);
    }

    duk_context* context_;
    std::string_view what_;
    std::size_t bytes_ = 0;
};

duk_ret_t plain_text(Runtime& runtime) {
    duk_push_this(runtime.context());
    duktape::push_text(runtime.context(), read_text(runtime.context(), -1, "this").plain());
    return 1;
}

}  // namespace

bool is_given(duk_context* context, duk_idx_t index) {
    constexpr duk_uint_t absent = DUK_TYPE_MASK_NONE | DUK_TYPE_MASK_UNDEFINED | DUK_TYPE_MASK_NULL;
    return duk_check_type_mask(context, index, absent) == 0;
}

void expect_options(duk_context* context, duk_idx_t options,
                    std::initializer_list<std::string_view> known) {
    if (!is_given(context, options)) return;
    if (duk_is_object(context, options) == 0) {
        throw Mistake("options are an object, as in {", *known.begin(), ": ...}");
    }
    duk_enum(context, options, DUK_ENUM_OWN_PROPERTIES_ONLY);
    for (; duk_next(context, -1, 0) != 0; duk_pop(context)) {
        const std::string key = duktape::to_text(context, -1);
        if (std::ranges::find(known, key) == known.end()) {
            reject_name("option", key, {known.begin(), known.end()});
        }
    }
    duk_pop(context);
}

bool flag_option(duk_context* context, duk_idx_t options, const char* key, bool fallback) {
    with_member(context, options, key,
                [&](duk_idx_t at) { fallback = duk_to_boolean(context, at) != 0; });
    return fallback;
}

float number_option(duk_context* context, duk_idx_t options, const char* key, float fallback) {
    with_member(context, options, key,
                [&](duk_idx_t at) { fallback = read_number(context, at, key); });
    return fallback;
}

void make_room_for_options(duk_context* context) {
    if (!is_given(context, 2)) duk_swap(context, 1, 2);
}

float read_number(duk_context* context, duk_idx_t index, std::string_view what) {
    const double number = duk_get_number(context, index);
    if (!(std::abs(number) <= max_coordinate)) {
        throw Mistake("'", what, "' takes a number within a million");
    }
    return static_cast<float>(number);
}

float read_number(duk_context* context, duk_idx_t index, std::string_view what, float fallback) {
    return is_given(context, index) ? read_number(context, index, what) : fallback;
}

std::string read_string(duk_context* context, duk_idx_t index, std::string_view what) {
    if (duk_is_string(context, index) == 0) throw Mistake("'", what, "' takes a string");
    if (duk_get_length(context, index) > max_string_bytes)
        throw Mistake("'", what, "' is too long");
    return duktape::to_text(context, index);
}

std::size_t read_choice(duk_context* context, duk_idx_t index, std::string_view what,
                        const std::vector<std::string>& names) {
    const std::string name = read_string(context, index, what);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) reject_name(what, name, names);
    return static_cast<std::size_t>(found - names.begin());
}

Vec read_point(duk_context* context, duk_idx_t index, std::string_view what) {
    return {number_member(context, index, "x", what), number_member(context, index, "y", what)};
}

Rect read_box(duk_context* context, duk_idx_t index, std::string_view what) {
    const Vec corner = read_point(context, index, what);
    return Rect::at(corner, {number_member(context, index, "width", what),
                             number_member(context, index, "height", what)});
}

Color read_color(duk_context* context, duk_idx_t index, Color fallback) {
    if (!is_given(context, index)) return fallback;
    const std::string name = read_string(context, index, "color");
    for (const auto& [known, color] : theme_colors) {
        if (known == name) return color;
    }
    if (const auto color = parse_color(name)) return *color;
    throw Mistake("'", printable(name), "' is no colour; write #rrggbb, or a name such as gold");
}

Text read_text(duk_context* context, duk_idx_t index, std::string_view what) {
    TextReader reader{context, what};
    reader.add(duk_normalize_index(context, index), std::nullopt, 0);
    return std::move(reader.text);
}

TextStyle read_style(duk_context* context, duk_idx_t index) {
    if (duk_is_string(context, index) != 0) {
        constexpr std::array styles{theme::body, theme::strong, theme::small, theme::heading};
        return styles.at(
            read_choice(context, index, "style", {"body", "strong", "small", "heading"}));
    }
    expect_options(context, index, {"size", "color", "bold", "align", "wrap", "clip", "outline"});
    TextStyle style = theme::body;
    style.size =
        std::clamp(number_option(context, index, "size", style.size), min_font_size, max_font_size);
    style.bold = flag_option(context, index, "bold");
    style.wrap = number_option(context, index, "wrap", 0);
    style.clip = number_option(context, index, "clip", 0);
    with_member(context, index, "color",
                [&](duk_idx_t at) { style.color = read_color(context, at, {}); });
    with_member(context, index, "outline",
                [&](duk_idx_t at) { style.outline = read_color(context, at, {}); });
    with_member(context, index, "align", [&](duk_idx_t at) {
        style.align =
            static_cast<Align>(read_choice(context, at, "align", {"left", "centre", "right"}));
    });
    return style;
}

void put_number(duk_context* context, const char* key, double number) {
    duk_push_number(context, number);
    duk_put_prop_string(context, -2, key);
}

void put_flag(duk_context* context, const char* key, bool flag) {
    return_flag(context, flag);
    duk_put_prop_string(context, -2, key);
}

void put_string(duk_context* context, const char* key, std::string_view text) {
    duktape::push_text(context, text);
    duk_put_prop_string(context, -2, key);
}

void push_point(duk_context* context, Vec point) {
    duk_push_object(context);
    put_number(context, "x", point.x);
    put_number(context, "y", point.y);
}

void push_box(duk_context* context, const Rect& box) {
    duk_push_object(context);
    write_box(context, -1, box);
}

void write_box(duk_context* context, duk_idx_t index, const Rect& box) {
    duk_dup(context, index);
    put_number(context, "x", box.x);
    put_number(context, "y", box.y);
    put_number(context, "width", box.width);
    put_number(context, "height", box.height);
    duk_pop(context);
}

void push_rich_text(duk_context* context, const Text& text) {
    duk_push_array(context);
    duk_uarridx_t next = 0;
    for (const Text::Run& run : text.runs()) {
        duk_push_object(context);
        put_string(context, "text", run.text);
        if (run.color) {
            const std::array bytes{static_cast<char>(run.color->r), static_cast<char>(run.color->g),
                                   static_cast<char>(run.color->b),
                                   static_cast<char>(run.color->a)};
            put_string(context, "color", cat("#", to_hex({bytes.data(), bytes.size()})));
        }
        duk_put_prop_index(context, -2, next++);
    }
    duk_push_c_function(context, native<plain_text>, 0);
    duktape::define_fixed(context, -2, "toString");
}

}  // namespace strake::game::scripts
