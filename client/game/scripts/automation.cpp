#include "game/scripts/automation.hpp"

#include "game/scripts/arguments.hpp"
#include "game/scripts/places.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

using InputKind = InputEvent::Kind;

constexpr std::size_t max_waiting_input = 1024;

/// In the order of InputEvent::Kind. Scripts neither see nor simulate `quit`.
std::vector<std::string> input_kinds() {
    return {"key_down", "key_up", "text",    "mouse_move", "mouse_down",
            "mouse_up", "wheel",  "resized", "focus_lost"};
}

std::vector<std::string> button_names() {
    return {"left", "middle", "right"};
}

/// With the button and the modifiers that the options give.
InputEvent event_with_options(duk_context* context, duk_idx_t options) {
    InputEvent event{.shift = flag_option(context, options, "shift"),
                     .ctrl = flag_option(context, options, "ctrl"),
                     .alt = flag_option(context, options, "alt")};
    with_member(context, options, "button", [&](duk_idx_t at) {
        event.button = static_cast<Button>(read_choice(context, at, "button", button_names()));
    });
    return event;
}

void simulate_as(Runtime& runtime, InputEvent event, std::initializer_list<InputKind> kinds) {
    std::vector<InputEvent> events;
    for (const InputKind kind : kinds) {
        event.kind = kind;
        events.push_back(event);
    }
    runtime.automation().simulate(events);
}

/// Of a widget's name, an entity, a cell or a point, in the window's points.
std::optional<Vec> target_at(Runtime& runtime, duk_idx_t index) {
    duk_context* context = runtime.context();
    const ScriptHost& host = runtime.host();
    if (duk_is_array(context, index) != 0) return screen_of_place(runtime, index);
    std::optional<Rect> box;
    if (duk_is_string(context, index) != 0) {
        box = host.widgets.find(read_string(context, index, "target"));
    } else if (duk_is_number(context, index) != 0 || runtime.entities().is_entity(index)) {
        box = host.view.bounds_of(runtime.entities().read_id(index, "target"));
    } else {
        return read_point(context, index, "target") * host.widgets.scale();
    }
    return box ? std::optional{box->centre()} : std::nullopt;
}

duk_ret_t simulate_at_target(Runtime& runtime, InputEvent event,
                             std::initializer_list<InputKind> kinds) {
    const std::optional<Vec> at = target_at(runtime, 0);
    if (at) {
        event.at = *at;
        simulate_as(runtime, std::move(event), kinds);
    }
    return return_flag(runtime.context(), at.has_value());
}

duk_ret_t simulate_click(Runtime& runtime) {
    expect_options(runtime.context(), 1, {"button", "shift", "ctrl", "alt"});
    return simulate_at_target(runtime, event_with_options(runtime.context(), 1),
                              {InputKind::mouse_move, InputKind::mouse_down, InputKind::mouse_up});
}

duk_ret_t simulate_move(Runtime& runtime) {
    return simulate_at_target(runtime, {}, {InputKind::mouse_move});
}

duk_ret_t simulate_wheel(Runtime& runtime) {
    return simulate_at_target(runtime, {.wheel = read_number(runtime.context(), 1, "notches")},
                              {InputKind::mouse_move, InputKind::wheel});
}

duk_ret_t simulate_press(Runtime& runtime) {
    expect_options(runtime.context(), 1, {"shift", "ctrl", "alt"});
    InputEvent event = event_with_options(runtime.context(), 1);
    event.key = read_string(runtime.context(), 0, "key");
    simulate_as(runtime, std::move(event), {InputKind::key_down, InputKind::key_up});
    return 0;
}

duk_ret_t simulate_typing(Runtime& runtime) {
    simulate_as(runtime, {.text = read_string(runtime.context(), 0, "text")}, {InputKind::text});
    return 0;
}

duk_ret_t simulate_event(Runtime& runtime) {
    duk_context* context = runtime.context();
    expect_options(
        context, 0,
        {"kind", "key", "text", "at", "button", "wheel", "repeat", "shift", "ctrl", "alt"});
    InputEvent event = event_with_options(context, 0);
    duk_get_prop_literal(context, 0, "kind");
    event.kind = static_cast<InputKind>(read_choice(context, -1, "kind", input_kinds()));
    with_member(context, 0, "key",
                [&](duk_idx_t at) { event.key = read_string(context, at, "key"); });
    with_member(context, 0, "text",
                [&](duk_idx_t at) { event.text = read_string(context, at, "text"); });
    with_member(context, 0, "at", [&](duk_idx_t at) {
        event.at = read_point(context, at, "at") * runtime.host().widgets.scale();
    });
    event.wheel = number_option(context, 0, "wheel", 0);
    event.repeat = flag_option(context, 0, "repeat");
    runtime.automation().simulate({event});
    return 0;
}

}  // namespace

void Automation::add_globals(duk_context* context) {
    add_global(context, "input",
               {{"click", native<simulate_click>, 2},
                {"move", native<simulate_move>, 1},
                {"wheel", native<simulate_wheel>, 2},
                {"press", native<simulate_press>, 2},
                {"type", native<simulate_typing>, 1},
                {"send", native<simulate_event>, 1}});
}

void Automation::push_event(duk_context* context, const InputEvent& event, float scale) {
    duk_push_object(context);
    put_string(context, "kind", input_kinds().at(static_cast<std::size_t>(event.kind)));
    put_string(context, "key", event.key);
    put_string(context, "text", event.text);
    push_point(context, event.at / scale);
    duk_put_prop_literal(context, -2, "at");
    put_string(context, "button", button_names().at(static_cast<std::size_t>(event.button)));
    put_number(context, "wheel", event.wheel);
    put_flag(context, "repeat", event.repeat);
    put_flag(context, "shift", event.shift);
    put_flag(context, "ctrl", event.ctrl);
    put_flag(context, "alt", event.alt);
}

void Automation::simulate(const std::vector<InputEvent>& events) {
    if (waiting_.size() + events.size() > max_waiting_input) {
        throw Mistake("scripts may simulate ", max_waiting_input, " events in a frame");
    }
    for (const InputEvent& event : events) {
        // Into a script's own field, that would hand it the player's clipboard.
        if (event.ctrl && event.key == "v") throw Mistake("scripts cannot paste; use input.type");
    }
    waiting_.insert(waiting_.end(), events.begin(), events.end());
}

}  // namespace strake::game::scripts
