#include "game/scripts/events.hpp"

#include <algorithm>

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

constexpr std::array<std::string_view, 4> state_names{"connecting", "online", "resuming", "ended"};
/// A year.
constexpr double max_delay_ms = 365.0 * 24 * 60 * 60 * 1000;

duk_ret_t subscribe_to(Runtime& runtime) {
    duk_context* context = runtime.context();
    make_room_for_options(context);
    const auto event = static_cast<Event>(
        read_choice(context, 0, "event",
                    {"draw.ground", "draw.light", "draw.sprites", "draw.labels", "draw.interface",
                     "draw.overlay", "client.started", "client.frame", "client.input",
                     "client.connection", "client.map_loaded", "entity.appeared", "entity.changed",
                     "entity.moved", "entity.disappeared", "entity.happened"}));
    expect_options(context, 1, {"priority"});
    const float priority = number_option(context, 1, "priority", 0);
    runtime.events().subscribe(event, runtime.keep_callback(2, "subscriber"), priority);
    return 0;
}

duk_ret_t schedule_callback(Runtime& runtime) {
    duk_context* context = runtime.context();
    double delay = 0;
    std::string key;
    if (duk_is_object(context, 1) != 0) {
        expect_options(context, 1, {"delay", "key"});
        with_member(context, 1, "delay",
                    [&](duk_idx_t at) { delay = duk_get_number(context, at); });
        with_member(context, 1, "key",
                    [&](duk_idx_t at) { key = read_string(context, at, "key"); });
    } else if (is_given(context, 1)) {
        delay = duk_get_number(context, 1);
    }
    if (!(delay >= 0)) throw Mistake("'delay' takes milliseconds, from 0");
    runtime.events().schedule(runtime.keep_callback(0, "callback"),
                              Millis{static_cast<Millis::rep>(std::min(delay, max_delay_ms))}, key);
    return 0;
}

duk_ret_t cancel_callback(Runtime& runtime) {
    return return_flag(runtime.context(),
                       runtime.events().cancel(read_string(runtime.context(), 0, "key")));
}

duk_ret_t game_time(Runtime& runtime) {
    runtime.entities().push({}, runtime.events().now().count());
    return 1;
}

}  // namespace

Events::Events(Runtime& runtime) : runtime_(runtime), now_(runtime.host().client.clock().now()) {}

void Events::add_functions(duk_context* context) {
    add_natives(context, {{"on", native<subscribe_to>, 3},
                          {"schedule", native<schedule_callback>, 2},
                          {"cancel", native<cancel_callback>, 1},
                          {"now", native<game_time>, 0}});
}

void Events::subscribe(Event event, Callback callback, float priority) {
    std::vector<Subscriber>& all = subscribers_[event];
    all.insert(std::ranges::upper_bound(all, priority, {}, &Subscriber::priority),
               {callback, priority});
}

std::vector<Callback> Events::subscribers(Event event) {
    std::vector<Subscriber>& all = subscribers_[event];
    std::erase_if(all, [&](const Subscriber& each) { return !runtime_.holds(each.callback); });
    std::vector<Callback> callbacks(all.size());
    std::ranges::transform(all, callbacks.begin(), &Subscriber::callback);
    return callbacks;
}

void Events::raise(Event event, const std::function<void()>& arguments) {
    for (const Callback callback : subscribers(event)) runtime_.call(callback, arguments);
}

void Events::schedule(Callback callback, Millis delay, const std::string& key) {
    cancel(key);
    timers_[callback] = {lived_ + delay, frame_ + (is_within_frame_ ? 1 : 2), key};
}

bool Events::cancel(const std::string& key) {
    if (key.empty()) return false;
    const auto found =
        std::ranges::find_if(timers_, [&](const auto& each) { return each.second.key == key; });
    if (found == timers_.end()) return false;
    runtime_.release(found->first);
    timers_.erase(found);
    return true;
}

void Events::run_timers() {
    std::vector<std::pair<Millis, Callback>> due;
    for (const auto& [callback, timer] : timers_) {
        if (timer.due <= lived_ && timer.first_frame <= frame_)
            due.emplace_back(timer.due, callback);
    }
    std::ranges::sort(due);
    for (const auto& [time, callback] : due) {
        timers_.erase(callback);
        runtime_.call(callback);
        runtime_.release(callback);
    }
}

void Events::within_frame(const std::function<void()>& body) {
    is_within_frame_ = true;
    body();
    is_within_frame_ = false;
}

void Events::begin_frame(Millis now) {
    const Millis elapsed = frame_ == 0 ? Millis{0} : std::max(now - now_, Millis{0});
    ++frame_;
    now_ = now;
    lived_ += elapsed;
    within_frame([&] {
        run_timers();
        report_map();
        raise(Event::frame, [&] { runtime_.entities().push({}, elapsed.count()); });
    });
}

void Events::report_map() {
    const client::MirroredEntity* map = runtime_.host().client.mirror().map();
    if (map == nullptr) map_ = 0;
    if (map == nullptr || map->id == map_ || !runtime_.host().view.ready()) return;
    map_ = map->id;
    raise(Event::map_loaded, [&] { runtime_.entities().push_entity(map_); });
}

void Events::report_connection() {
    const client::Client& client = runtime_.host().client;
    // The client may tell of a loss before it has forgotten the gate.
    const Progress now{client.state(), client.connection_failure() ? std::nullopt : client.gate()};
    if (std::exchange(progress_, now) == now) return;
    raise(Event::connection, [&] {
        runtime_.entities().push({}, state_names.at(static_cast<std::size_t>(now.first)));
        runtime_.entities().push({}, to_value(now.second));
    });
}

void Events::push_change(const client::ViewEvent& event) {
    Entities& entities = runtime_.entities();
    entities.push({}, event.name);
    const ValueType& type = entities.type_of(event.name);
    if (event.key.is_nil()) {
        entities.push_property(event.name, event.value);
        entities.push({}, View{});
    } else {
        const bool is_map = type.form == ValueType::Form::map;
        entities.push(is_map ? type.parts[1] : ValueType{}, event.value);
        entities.push(is_map ? type.parts[0] : ValueType{}, event.key);
    }
}

void Events::report(const client::ViewEvent& event) {
    using Kind = client::ViewEvent::Kind;
    Entities& entities = runtime_.entities();
    const auto raise_with = [&](Event which, const std::function<void()>& more) {
        raise(which, [&] {
            entities.push_entity(event.id);
            if (more) more();
        });
    };
    switch (event.kind) {
        case Kind::appeared:
            raise_with(Event::appeared, {});
            break;
        case Kind::changed:
            raise_with(Event::changed, [&] { push_change(event); });
            break;
        case Kind::moved:
            raise_with(Event::moved, [&] {
                entities.push({ValueType::Form::entity}, event.old_holder);
                entities.push({}, event.name.empty() ? View{} : View{event.name});
            });
            break;
        case Kind::disappeared:
            entities.show_departed(event.entity);
            raise_with(Event::disappeared, {});
            entities.show_departed(nullptr);
            break;
        case Kind::happened:
            raise_with(Event::happened, [&] {
                entities.push({}, event.name);
                entities.push({}, event.value);
            });
            break;
        case Kind::mode_changed:
        case Kind::reset:
            break;
    }
}

}  // namespace strake::game::scripts
