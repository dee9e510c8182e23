// `view`, `sounds` and `texts`.
#include <deque>

#include "game/scripts/arguments.hpp"
#include "game/scripts/places.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

constexpr std::size_t max_text_arguments = 64;

std::optional<Cell> cell_of_entity(Runtime& runtime, Id id) {
    const auto placement = runtime.host().movement.placement(id, runtime.events().now());
    return placement ? std::optional{placement->pose.cell} : std::nullopt;
}

Cell read_cell(Runtime& runtime, duk_idx_t index) {
    return decode<Cell>(runtime.entities().read_value({ValueType::Form::cell}, index, "place"));
}

bool names_entity(Runtime& runtime, duk_idx_t index) {
    return duk_is_number(runtime.context(), index) != 0 || runtime.entities().is_entity(index);
}

void push_cell(Runtime& runtime, std::optional<Cell> cell) {
    runtime.entities().push({ValueType::Form::cell}, to_value(cell));
}

duk_ret_t view_cell_of(Runtime& runtime) {
    push_cell(runtime, cell_of_place(runtime, 0));
    return 1;
}

duk_ret_t view_distance(Runtime& runtime) {
    const auto from = cell_of_place(runtime, 0);
    const auto to = cell_of_place(runtime, 1);
    const client::Terrain* terrain = runtime.host().movement.surroundings().terrain();
    const bool is_known = from && to && terrain != nullptr && terrain->grid() != nullptr;
    runtime.entities().push({}, is_known ? View{terrain->grid()->distance(*from, *to)} : View{});
    return 1;
}

duk_ret_t view_screen_of(Runtime& runtime) {
    const auto at = screen_of_place(runtime, 0);
    at ? push_point(runtime.context(), *at / runtime.host().widgets.scale())
       : duk_push_null(runtime.context());
    return 1;
}

duk_ret_t view_bounds_of(Runtime& runtime) {
    const auto box = runtime.host().view.bounds_of(runtime.entities().read_id(0, "entity"));
    const Transform to_units{.scale = 1 / runtime.host().widgets.scale()};
    box ? push_box(runtime.context(), to_units.apply(*box)) : duk_push_null(runtime.context());
    return 1;
}

duk_ret_t view_hit(Runtime& runtime) {
    duk_context* context = runtime.context();
    const MapView::Hit hit =
        runtime.host().view.hit(read_point(context, 0, "at") * runtime.host().widgets.scale());
    duk_push_object(context);
    push_cell(runtime, hit.cell);
    duk_put_prop_literal(context, -2, "cell");
    runtime.entities().push({ValueType::Form::entity}, to_value(hit.entity));
    duk_put_prop_literal(context, -2, "entity");
    return 1;
}

duk_ret_t view_say(Runtime& runtime) {
    const Id speaker = runtime.entities().read_id(0, "speaker");
    runtime.host().view.say(speaker, read_text(runtime.context(), 1, "text").plain(),
                            runtime.events().now());
    return 0;
}

duk_ret_t view_float_text(Runtime& runtime) {
    const Id over = runtime.entities().read_id(0, "over");
    const Text text = read_text(runtime.context(), 1, "text");
    runtime.host().view.float_text(over, text, read_color(runtime.context(), 2, theme::ink),
                                   runtime.events().now());
    return 0;
}

duk_ret_t view_burst(Runtime& runtime) {
    const std::string effect = read_string(runtime.context(), 0, "effect");
    if (const auto at = screen_of_place(runtime, 1)) {
        runtime.host().view.burst(effect, *at, runtime.events().now());
    }
    return 0;
}

duk_ret_t play_sound(Runtime& runtime) {
    const std::string sound = read_string(runtime.context(), 0, "sound");
    Vec away;
    if (is_given(runtime.context(), 1)) {
        const client::MirroredEntity* self = runtime.host().client.mirror().self();
        const auto source = cell_of_place(runtime, 1);
        const auto listener = self != nullptr ? cell_of_entity(runtime, self->id) : std::nullopt;
        if (!source || !listener) return 0;
        away = {static_cast<float>(source->x) - static_cast<float>(listener->x),
                static_cast<float>(source->y) - static_cast<float>(listener->y)};
    }
    runtime.host().art.sounds().play(sound, away);
    return 0;
}

duk_ret_t has_sound(Runtime& runtime) {
    duk_context* context = runtime.context();
    return return_flag(context, runtime.host().art.sounds().has(read_string(context, 0, "sound")));
}

/// An object's members, as a text's arguments.
class TextArguments {
public:
    TextArguments(duk_context* context, duk_idx_t index) {
        if (!is_given(context, index)) return;
        if (duk_is_object(context, index) == 0) throw Mistake("'values' takes an object");
        duk_enum(context, index, DUK_ENUM_OWN_PROPERTIES_ONLY);
        for (; duk_next(context, -1, 1) != 0; duk_pop_2(context)) {
            if (all_.size() == max_text_arguments) {
                throw Mistake("'values' may have ", max_text_arguments, " members");
            }
            const std::string& name = names_.emplace_back(duktape::to_text(context, -2));
            all_.push_back({name, read_text(context, -1, name)});
        }
        duk_pop(context);
    }
    std::span<const TextArgument> all() const { return all_; }

private:
    std::deque<std::string> names_;
    std::vector<TextArgument> all_;
};

duk_ret_t get_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string key = read_string(context, 0, "key");
    const TextArguments arguments{context, 1};
    const Language& language = runtime.host().art.language();
    const bool has_fallback = is_given(context, 2);
    const std::string fallback = has_fallback ? read_string(context, 2, "fallback") : "";
    // A key may be made of what a player typed, so it is not read for tags.
    push_rich_text(context, has_fallback || language.has(key)
                                ? language.text(key, fallback, arguments.all())
                                : Text{key});
    return 1;
}

duk_ret_t has_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    return return_flag(context, runtime.host().art.language().has(read_string(context, 0, "key")));
}

duk_ret_t name_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    push_rich_text(context,
                   runtime.host().art.language().name_of(read_string(context, 0, "prototype")));
    return 1;
}

duk_ret_t markup_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string markup = read_string(context, 0, "markup");
    push_rich_text(context, Text::markup(markup, TextArguments{context, 1}.all()));
    return 1;
}

}  // namespace

std::optional<Cell> cell_of_place(Runtime& runtime, duk_idx_t index) {
    if (!names_entity(runtime, index)) return read_cell(runtime, index);
    return cell_of_entity(runtime, runtime.entities().read_id(index, "place"));
}

std::optional<Vec> screen_of_place(Runtime& runtime, duk_idx_t index) {
    const MapView& view = runtime.host().view;
    if (names_entity(runtime, index))
        return view.screen_of(runtime.entities().read_id(index, "place"));
    const Cell cell = read_cell(runtime, index);
    return view.ready() ? std::optional{view.to_screen(cell)} : std::nullopt;
}

void add_presentation(Runtime& runtime) {
    duk_context* context = runtime.context();
    add_global(context, "view",
               {{"cell_of", native<view_cell_of>, 1},
                {"distance", native<view_distance>, 2},
                {"screen_of", native<view_screen_of>, 1},
                {"bounds_of", native<view_bounds_of>, 1},
                {"hit", native<view_hit>, 1},
                {"say", native<view_say>, 2},
                {"float_text", native<view_float_text>, 3},
                {"burst", native<view_burst>, 2}});
    add_global(context, "sounds", {{"play", native<play_sound>, 2}, {"has", native<has_sound>, 1}});
    add_global(context, "texts",
               {{"get", native<get_text>, 3},
                {"has", native<has_text>, 1},
                {"name_of", native<name_text>, 1},
                {"markup", native<markup_text>, 2}});
}

}  // namespace strake::game::scripts
