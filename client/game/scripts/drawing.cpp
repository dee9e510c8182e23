#include "game/scripts/drawing.hpp"

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

constexpr std::size_t max_drawn = 20'000;

duk_ret_t draw_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Text text = read_text(context, 0, "text");
    const Vec at = read_point(context, 1, "at");
    const Vec size = runtime.drawing().canvas(text).text(text, at, read_style(context, 2));
    push_box(context, Rect::at(at, size));
    return 1;
}

duk_ret_t measure_text(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Text text = read_text(context, 0, "text");
    const Vec size = runtime.host().art.canvas().measure(text, read_style(context, 1));
    push_box(context, Rect::at({}, size));
    return 1;
}

duk_ret_t draw_rect(Runtime& runtime) {
    duk_context* context = runtime.context();
    runtime.drawing().canvas().rect(read_box(context, 0, "box"), read_color(context, 1, {}));
    return 0;
}

duk_ret_t draw_outline(Runtime& runtime) {
    duk_context* context = runtime.context();
    runtime.drawing().canvas().outline(read_box(context, 0, "box"), read_color(context, 1, {}),
                                       read_number(context, 2, "width", 1));
    return 0;
}

duk_ret_t draw_line(Runtime& runtime) {
    duk_context* context = runtime.context();
    runtime.drawing().canvas().line(read_point(context, 0, "from"), read_point(context, 1, "to"),
                                    read_color(context, 2, {}),
                                    read_number(context, 3, "width", 1));
    return 0;
}

duk_ret_t draw_ellipse(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Rect box = read_box(context, 0, "box");
    const Color color = read_color(context, 1, {});
    Canvas& canvas = runtime.drawing().canvas();
    if (is_given(context, 2)) {
        canvas.ring(box.centre(), box.size() / 2, color, read_number(context, 2, "width"));
    } else {
        canvas.ellipse(box.centre(), box.size() / 2, color);
    }
    return 0;
}

/// A part is drawn out of the whole where that is possible, or one that moves would fill the atlas.
Sprite part_of(Sprites& sprites, const std::string& path, const Rect& part) {
    const Vec size = sprites.size_of(path);
    const bool is_within =
        part.x >= 0 && part.y >= 0 && part.right() <= size.x && part.bottom() <= size.y;
    if (!is_within || std::max(size.x, size.y) > max_image_side) return sprites.cut(path, part);
    return sprites.image(path).part(part);
}

duk_ret_t draw_image(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string path = read_string(context, 0, "path");
    const Rect box = read_box(context, 1, "box");
    expect_options(context, 2, {"part", "tint"});
    std::optional<Rect> part;
    Color tint;
    with_member(context, 2, "part", [&](duk_idx_t at) { part = read_box(context, at, "part"); });
    with_member(context, 2, "tint", [&](duk_idx_t at) { tint = read_color(context, at, {}); });
    Canvas& canvas = runtime.drawing().canvas();
    Sprites& sprites = runtime.host().art.sprites();
    if (part && part->empty()) return 0;
    canvas.stretch(part ? part_of(sprites, path, *part) : sprites.image(path), box, tint);
    return 0;
}

/// An entity's is in the state and the variant that the map shows.
Sprite icon_at(Runtime& runtime, duk_idx_t index) {
    Looks& looks = runtime.host().art.looks();
    if (!runtime.entities().is_entity(index)) {
        return looks.icon(read_string(runtime.context(), index, "of"));
    }
    const auto& entity = runtime.entities().expect(runtime.entities().read_id(index, "of"));
    const Look& look =
        looks.find(entity.proto, [&](std::string_view name) { return entity.get(Name{name}); });
    return entity.type == "critter" ? looks.sprite(look, {.seed = entity.id}) : looks.icon(look);
}

duk_ret_t draw_icon(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Rect box = read_box(context, 1, "box");
    const Color tint = read_color(context, 2, {});
    Canvas& canvas = runtime.drawing().canvas();
    canvas.fit(icon_at(runtime, 0), box, tint);
    return 0;
}

duk_ret_t screen_box(Runtime& runtime) {
    push_box(runtime.context(), runtime.host().widgets.screen());
    return 1;
}

}  // namespace

void Drawing::add_globals(duk_context* context) {
    add_global(context, "draw",
               {{"text", native<draw_text>, 3},
                {"measure", native<measure_text>, 2},
                {"rect", native<draw_rect>, 2},
                {"outline", native<draw_outline>, 3},
                {"line", native<draw_line>, 4},
                {"ellipse", native<draw_ellipse>, 3},
                {"image", native<draw_image>, 3},
                {"icon", native<draw_icon>, 3},
                {"screen", native<screen_box>, 0}});
}

void Drawing::at_stage(Event stage, const std::function<void(Callback)>& draw) {
    stage_ = stage;
    runtime_.events().within_frame([&] {
        for (const Callback callback : runtime_.events().subscribers(stage)) {
            drawn_ = 0;
            draw(callback);
        }
    });
    stage_.reset();
}

void Drawing::draw_on_map(DrawStage stage) {
    const ScriptHost& host = runtime_.host();
    const auto in_units = host.art.canvas().transformed({.scale = host.widgets.scale()});
    at_stage(static_cast<Event>(stage), [&](Callback callback) { runtime_.call(callback); });
}

void Drawing::draw_interface(Rect free) {
    duk_context* context = runtime_.context();
    at_stage(Event::interface, [&](Callback callback) {
        runtime_.call(
            callback,
            [&] {
                // Also kept in the stash, to learn what the subscriber has left of it.
                duk_push_heap_stash(context);
                push_box(context, free);
                duk_dup_top(context);
                duk_put_prop_literal(context, -3, "free");
                duk_remove(context, -2);
            },
            [&] {
                duk_push_heap_stash(context);
                duk_get_prop_literal(context, -1, "free");
                free = read_box(context, -1, "free");
            });
    });
}

void Drawing::draw_overlay() {
    at_stage(Event::overlay, [&](Callback callback) { runtime_.call(callback); });
}

Canvas& Drawing::canvas(const Text& text) {
    if (!stage_) throw Mistake("draw in a subscriber of a stage, such as 'draw.interface'");
    ++drawn_;
    for (const Text::Run& run : text.runs()) drawn_ += run.text.size();
    if (drawn_ > max_drawn) {
        throw Mistake("a subscriber may draw ", max_drawn, " shapes and letters in a frame");
    }
    return runtime_.host().art.canvas();
}

Widgets& Drawing::widgets(const Text& text) {
    if (stage_ != Event::interface && stage_ != Event::overlay) {
        throw Mistake("widgets belong in a subscriber of 'draw.interface' or 'draw.overlay'");
    }
    canvas(text);
    return runtime_.host().widgets;
}

}  // namespace strake::game::scripts
