#include "game/app/play.hpp"

namespace strake::game {

Play::Play(client::Client& client, Widgets& widgets, Frontend& frontend, const AppOptions& options)
    : client_(client),
      art_(widgets.art()),
      chat_(client),
      movement_(client),
      view_(client, movement_, art_, frontend,
            {.data_folder = options.data_folder, .fog = options.fog}),
      interface_(client, movement_, chat_, view_, widgets),
      scripts_({client, movement_, art_, view_, widgets, interface_}),
      generation_(art_.generation()),
      now_(client.clock().now()) {
    chat_.on_message([this](const chat::Message& said) { interface_.on_chat(said, now_); });
    scripts_.load();
}

void Play::read_clock() {
    if (client_.gate()) now_ = client_.clock().now();
}

void Play::on_event(const client::ViewEvent& event) {
    read_clock();
    view_.on_event(event, now_);
    interface_.on_event(event, now_);
    scripts_.on_event(event);
}

void Play::on_progress() {
    scripts_.on_progress();
}

void Play::handle(const InputEvent& event) {
    read_clock();
    if (!scripts_.on_input(event)) interface_.handle(event, now_);
}

void Play::update() {
    read_clock();
    if (std::exchange(generation_, art_.generation()) != art_.generation()) scripts_.load();
    if (is_live()) movement_.update(now_);
    view_.update(Rect::at({}, art_.canvas().size()), now_);
    if (is_live()) interface_.update(now_);
    scripts_.update(now_);
}

bool Play::shows_world() const {
    const client::Mirror& mirror = client_.mirror();
    return view_.ready() || (mirror.self() != nullptr && mirror.map() == nullptr);
}

bool Play::awaits_terrain() const {
    return client_.mirror().map() != nullptr && movement_.surroundings().terrain() == nullptr;
}

void Play::fetch_terrain() {
    if (is_live() && awaits_terrain()) movement_.update(now_);
}

void Play::draw_interface() {
    interface_.draw(now_);
    scripts_.draw_overlay();
}

}  // namespace strake::game
