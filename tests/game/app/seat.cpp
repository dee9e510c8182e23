#include "seat.hpp"

#include <stdexcept>

namespace seat {

AppOptions options_for(const std::string& data, const std::string& home) {
    return {.locate = [data] { return wire::Endpoint::read(data); },
            .data_folder = data,
            .home = home,
            .backoff = {.first = Millis{20}, .longest = Millis{100}}};
}

Seat::Seat(AppOptions options) : app_(frontend_, listening(std::move(options))) {}

AppOptions Seat::listening(AppOptions options) {
    options.on_warning = [this](const std::string& warning) { warnings_.push_back(warning); };
    return options;
}

void Seat::frame() {
    app_.frame();
    if (screens_.empty() || screens_.back() != app_.screen()) screens_.push_back(app_.screen());
}

void Seat::until(const std::function<bool()>& condition, std::source_location where) {
    const auto deadline = client::LocalClock::now() + Millis{60'000};
    for (frame(); !condition(); frame()) {
        if (client::LocalClock::now() > deadline) {
            throw std::runtime_error(cat(where.file_name(), ":", where.line(),
                                         " timed out on the screen ",
                                         to_json(to_value(app_.screen())), ":\n", shown(),
                                         "widgets: ", join(app_.widgets().names(), " "),
                                         "\nwarnings: ", join(warnings_, "\n")));
        }
        if (pause_ > Millis{0}) app_.wait(pause_);
    }
}

void Seat::until(Screen screen) {
    until([&] { return app_.screen() == screen; });
}

void Seat::until_shown(std::string_view text) {
    until([&] { return shown().find(text) != std::string::npos; });
}

void Seat::click(std::string_view widget, Button button) {
    until([&] { return app_.widgets().find(widget).has_value(); });
    click(app_.widgets().find(widget)->centre(), button);
}

void Seat::click(Vec at, Button button) {
    app_.click(at, button);
    frame();
}

void Seat::press(std::string_view key) {
    app_.press(key);
    frame();
}

void Seat::fill(std::string_view field, std::string_view text) {
    click(field);
    app_.press("end");
    for (int i = 0; i < 32; ++i) app_.press("backspace");
    app_.type(text);
    frame();
}

void Seat::log_in(std::string_view name, std::string_view password) {
    fill("login.name", name);
    fill("login.password", password);
    press("enter");
}

}  // namespace seat
