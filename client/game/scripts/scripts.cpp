#include "game/scripts/scripts.hpp"

#include "game/scripts/runtime.hpp"

namespace strake::game {

using scripts::Event;

Scripts::Scripts(const ScriptHost& host, ScriptOptions options)
    : host_(host), options_(std::move(options)) {
    host_.view.on_stage([this](DrawStage stage) {
        if (runtime_) runtime_->drawing().draw_on_map(stage);
    });
    host_.interface.on_draw([this](const Rect& free) {
        if (runtime_) runtime_->drawing().draw_interface(free);
    });
    host_.interface.on_offers([this](Id entity) {
        return runtime_ ? runtime_->offers().on(entity) : std::vector<Offer>{};
    });
}

Scripts::~Scripts() {
    host_.view.on_stage({});
    host_.interface.on_draw({});
    host_.interface.on_offers({});
}

void Scripts::load() {
    if (runtime_) runtime_->calls().decline_open_questions();
    runtime_.reset();
    const GameFiles& files = host_.art.files();
    if (files.list("scripts", ".js").empty() && files.list("scripts", ".js.txt").empty()) return;
    const auto warn = [this](std::string_view line) { host_.art.warnings().warn(line); };
    try {
        const Value read = script_host::read_scripts(files.folder() + "/scripts", warn);
        runtime_ = std::make_shared<scripts::Runtime>(host_, options_,
                                                      script_host::Sources{"scripts", read});
    } catch (const Refusal& cause) {
        warn(cause.what());
        return;
    }
    runtime_->start();
    runtime_->events().raise(Event::started);
    on_progress();
}

void Scripts::update(Millis now) {
    if (runtime_) runtime_->events().begin_frame(now);
}

void Scripts::on_progress() {
    if (!runtime_) return;
    if (host_.client.state() != client::State::online) runtime_->calls().decline_open_questions();
    runtime_->events().report_connection();
}

void Scripts::on_event(const client::ViewEvent& event) {
    if (runtime_) runtime_->events().report(event);
}

bool Scripts::on_input(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (!runtime_ || event.kind == Kind::quit || host_.interface.claims(event)) return false;
    // A release always gets through, or the key or the button would stay down for the interface.
    const bool may_consume = event.kind != Kind::key_up && event.kind != Kind::mouse_up &&
                             event.kind != Kind::focus_lost && event.kind != Kind::resized;
    duk_context* context = runtime_->context();
    for (const scripts::Callback callback : runtime_->events().subscribers(Event::input)) {
        bool consumes = false;
        runtime_->call(
            callback,
            [&] { scripts::Automation::push_event(context, event, host_.widgets.scale()); },
            [&] { consumes = duk_get_boolean(context, -1) != 0; });
        if (consumes && may_consume) return true;
    }
    return false;
}

void Scripts::draw_overlay() {
    if (runtime_) runtime_->drawing().draw_overlay();
}

std::vector<InputEvent> Scripts::take_input() {
    return runtime_ ? runtime_->automation().take() : std::vector<InputEvent>{};
}

}  // namespace strake::game
