// `ui`: the interface's widgets, and its notices and panels.
#include <algorithm>

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

constexpr float max_field_bytes = 4096;

duk_ret_t return_box(duk_context* context, const std::optional<Rect>& box) {
    box ? push_box(context, *box) : duk_push_null(context);
    return 1;
}

duk_ret_t return_touch(duk_context* context, const Touch& touch) {
    duk_push_object(context);
    put_flag(context, "hovered", touch.hovered);
    put_flag(context, "held", touch.held);
    put_flag(context, "clicked", touch.clicked);
    put_flag(context, "double_clicked", touch.double_clicked);
    put_flag(context, "right_clicked", touch.right_clicked);
    return 1;
}

Text optional_text(duk_context* context, duk_idx_t index, std::string_view what) {
    return is_given(context, index) ? read_text(context, index, what) : Text{};
}

duk_ret_t ui_panel(Runtime& runtime) {
    const Rect box = read_box(runtime.context(), 0, "box");
    return return_box(runtime.context(), runtime.drawing().widgets().panel(box));
}

duk_ret_t ui_window(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    const Rect box = read_box(context, 1, "box");
    const Text title = read_text(context, 2, "title");
    return return_box(context, runtime.drawing().widgets(title).window(name, box, title));
}

duk_ret_t ui_label(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Rect box = read_box(context, 0, "box");
    const Text text = read_text(context, 1, "text");
    runtime.drawing().widgets(text).label(box, text, read_style(context, 2));
    return 0;
}

duk_ret_t ui_paragraph(Runtime& runtime) {
    duk_context* context = runtime.context();
    Rect rest = read_box(context, 0, "rest");
    const Text text = read_text(context, 1, "text");
    runtime.drawing().widgets(text).paragraph(rest, text, read_style(context, 2),
                                              read_number(context, 3, "gap", theme::gap));
    write_box(context, 0, rest);
    return 0;
}

duk_ret_t ui_button(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    const Rect box = read_box(context, 1, "box");
    const Text text = read_text(context, 2, "text");
    expect_options(context, 3, {"primary", "enabled", "selected", "tooltip"});
    ButtonOptions options{.primary = flag_option(context, 3, "primary"),
                          .enabled = flag_option(context, 3, "enabled", true),
                          .selected = flag_option(context, 3, "selected")};
    with_member(context, 3, "tooltip",
                [&](duk_idx_t at) { options.tooltip = read_text(context, at, "tooltip"); });
    return return_flag(context, runtime.drawing().widgets(text).button(name, box, text, options));
}

duk_ret_t ui_field(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    const Rect box = read_box(context, 1, "box");
    std::string text = read_string(context, 2, "text");
    expect_options(context, 3, {"placeholder", "secret", "max_bytes"});
    FieldOptions options{.secret = flag_option(context, 3, "secret")};
    const float most =
        number_option(context, 3, "max_bytes", static_cast<float>(options.max_bytes));
    options.max_bytes = static_cast<std::size_t>(std::clamp(most, 0.0F, max_field_bytes));
    with_member(context, 3, "placeholder",
                [&](duk_idx_t at) { options.placeholder = read_text(context, at, "placeholder"); });
    const FieldResult result = runtime.drawing().widgets(text).field(name, box, text, options);
    duk_push_object(context);
    put_string(context, "text", text);
    put_flag(context, "changed", result.changed);
    put_flag(context, "submitted", result.submitted);
    return 1;
}

duk_ret_t ui_bar(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Rect box = read_box(context, 0, "box");
    const float share = read_number(context, 1, "share");
    const Color color = read_color(context, 2, theme::accent);
    const Text text = optional_text(context, 3, "text");
    runtime.drawing().widgets(text).bar(box, share, color, text);
    return 0;
}

template <Touch (Widgets::*Widget)(std::string_view, const Rect&, bool)>
duk_ret_t ui_selectable(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    const Rect box = read_box(context, 1, "box");
    expect_options(context, 2, {"selected"});
    const bool selected = flag_option(context, 2, "selected");
    return return_touch(context, (runtime.drawing().widgets().*Widget)(name, box, selected));
}

duk_ret_t ui_touch(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    return return_touch(context,
                        runtime.drawing().widgets().touch(name, read_box(context, 1, "box")));
}

duk_ret_t ui_list(Runtime& runtime) {
    constexpr duk_idx_t each = 4;
    duk_context* context = runtime.context();
    const std::string name = read_string(context, 0, "name");
    const Rect box = read_box(context, 1, "box");
    const auto count = static_cast<std::size_t>(std::max(read_number(context, 2, "count"), 0.0F));
    const float height = std::max(read_number(context, 3, "row_height"), 1.0F);
    if (duk_is_function(context, each) == 0) throw Mistake("'each' takes a function");
    struct Row {
        std::size_t index;
        Rect box;
    };
    const auto call_each = [](duk_context* heap, void* given) {
        const Row& row = *static_cast<Row*>(given);
        duk_dup(heap, each);
        duk_push_number(heap, static_cast<double>(row.index));
        push_box(heap, row.box);
        duk_call(heap, 2);
        return 0;
    };
    // An error waits on the stack until the list has been finished.
    bool has_failed = false;
    runtime.drawing().widgets().list(
        name, box, count, height, [&](std::size_t at, const Rect& its) {
            if (has_failed) return;
            Row row{at, its};
            has_failed = duk_safe_call(context, call_each, &row, 0, 1) != DUK_EXEC_SUCCESS;
            if (!has_failed) duk_pop(context);
        });
    return has_failed ? duk_throw(context) : 0;
}

duk_ret_t ui_tooltip(Runtime& runtime) {
    Text title = read_text(runtime.context(), 0, "title");
    runtime.drawing().widgets().tooltip(std::move(title),
                                        optional_text(runtime.context(), 1, "detail"));
    return 0;
}

duk_ret_t ui_focus(Runtime& runtime) {
    runtime.host().widgets.focus(read_string(runtime.context(), 0, "name"));
    return 0;
}

template <Rect (*Cut)(Rect&, float, float)>
duk_ret_t ui_cut(Runtime& runtime) {
    duk_context* context = runtime.context();
    Rect rest = read_box(context, 0, "rest");
    const Rect piece =
        Cut(rest, read_number(context, 1, "size"), read_number(context, 2, "gap", 0));
    write_box(context, 0, rest);
    return return_box(context, piece);
}

duk_ret_t ui_centred(Runtime& runtime) {
    duk_context* context = runtime.context();
    const Vec size{read_number(context, 1, "width"), read_number(context, 2, "height")};
    return return_box(context, centred(read_box(context, 0, "within"), size));
}

duk_ret_t ui_notice(Runtime& runtime) {
    Text text = read_text(runtime.context(), 0, "text");
    runtime.host().interface.notice(std::move(text), read_color(runtime.context(), 1, theme::ink));
    return 0;
}

duk_ret_t ui_refused(Runtime& runtime) {
    duk_context* context = runtime.context();
    if (duk_is_object(context, 0) == 0) throw Mistake("'answer' takes what a call's `then` gets");
    client::Failure failure;
    with_member(context, 0, "failure",
                [&](duk_idx_t at) { failure.code = read_string(context, at, "failure"); });
    with_member(context, 0, "message",
                [&](duk_idx_t at) { failure.message = read_string(context, at, "message"); });
    if (!failure.code.empty()) runtime.host().interface.refused(failure);
    return return_flag(context, !failure.code.empty());
}

duk_ret_t ui_show(Runtime& runtime) {
    duk_context* context = runtime.context();
    const bool open = !is_given(context, 1) || duk_to_boolean(context, 1) != 0;
    return return_flag(context,
                       runtime.host().interface.show(read_string(context, 0, "panel"), open));
}

duk_ret_t ui_showing(Runtime& runtime) {
    duk_context* context = runtime.context();
    return return_flag(context, runtime.host().interface.showing(read_string(context, 0, "panel")));
}

duk_ret_t ui_find(Runtime& runtime) {
    const Widgets& widgets = runtime.host().widgets;
    std::optional<Rect> box = widgets.find(read_string(runtime.context(), 0, "name"));
    if (box) box = Transform{.scale = 1 / widgets.scale()}.apply(*box);
    return return_box(runtime.context(), box);
}

duk_ret_t ui_transcript(Runtime& runtime) {
    duktape::push_text(runtime.context(), runtime.host().widgets.transcript());
    return 1;
}

}  // namespace

void add_panels(Runtime& runtime) {
    duk_context* context = runtime.context();
    add_global(context, "ui",
               {{"panel", native<ui_panel>, 1},
                {"window", native<ui_window>, 3},
                {"label", native<ui_label>, 3},
                {"paragraph", native<ui_paragraph>, 4},
                {"button", native<ui_button>, 4},
                {"field", native<ui_field>, 4},
                {"bar", native<ui_bar>, 4},
                {"slot", native<ui_selectable<&Widgets::slot>>, 3},
                {"row", native<ui_selectable<&Widgets::row>>, 3},
                {"touch", native<ui_touch>, 2},
                {"list", native<ui_list>, 5},
                {"tooltip", native<ui_tooltip>, 2},
                {"focus", native<ui_focus>, 1},
                {"cut_top", native<ui_cut<cut_top>>, 3},
                {"cut_bottom", native<ui_cut<cut_bottom>>, 3},
                {"cut_left", native<ui_cut<cut_left>>, 3},
                {"cut_right", native<ui_cut<cut_right>>, 3},
                {"centred", native<ui_centred>, 3},
                {"notice", native<ui_notice>, 2},
                {"refused", native<ui_refused>, 1},
                {"show", native<ui_show>, 2},
                {"showing", native<ui_showing>, 1},
                {"find", native<ui_find>, 1},
                {"transcript", native<ui_transcript>, 0}});
    duk_get_global_literal(context, "ui");
    put_number(context, "padding", theme::padding);
    put_number(context, "gap", theme::gap);
    put_number(context, "control", theme::control);
    duk_pop(context);
}

}  // namespace strake::game::scripts
