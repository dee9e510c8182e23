#include "game/app/app.hpp"

#include <filesystem>
#include <vector>

#include "game/app/backdrop.hpp"
#include "game/app/login_form.hpp"
#include "game/app/session.hpp"
#include "game/app/status_panel.hpp"

namespace strake::game {

using client::LocalClock;

struct App::Parts {
    using Kind = InputEvent::Kind;

    Parts(Frontend& machine, AppOptions given)
        : frontend(machine),
          options(std::move(given)),
          art(machine, options.on_warning),
          widgets(art, machine),
          session(options, widgets, machine),
          form(session, widgets) {}

    /// A game may give a property that the client knows another shape. That is no reason to exit.
    template <class Body>
    void guarded(Body body) {
        try {
            body();
        } catch (const Refusal& cause) {
            art.warnings().warn(cause.what());
        }
    }

    void service(Millis timeout) {
        guarded([&] { session.service(timeout); });
    }

    void take_input() {
        std::vector<InputEvent> events = frontend.poll();
        const auto append = [&](const std::vector<InputEvent>& more) {
            events.insert(events.end(), more.begin(), more.end());
        };
        append(std::exchange(simulated, {}));
        Play* play = session.play();
        if (play != nullptr) append(play->take_input());
        had_input = !events.empty();

        const bool playing = session.screen() == Screen::playing;
        if (std::exchange(was_playing, playing) && !playing && play != nullptr) {
            play->handle({Kind::focus_lost});
        }
        for (const InputEvent& event : events) {
            if (handle_own(event)) continue;
            if (playing) {
                guarded([&] { play->handle(event); });
            } else {
                widgets.handle(event);
            }
        }
    }

    /// What works on every screen.
    bool handle_own(const InputEvent& event) {
        if (event.kind == Kind::quit) session.quit();
        if (event.kind != Kind::key_down || event.repeat) return false;
        if (event.key == "f11" || (event.key == "enter" && event.alt)) {
            fullscreen = !fullscreen;
            frontend.set_fullscreen(fullscreen);
        } else if (event.key == "f12") {
            wants_picture = true;
        } else if (event.key == "f5" && !options.files.empty()) {
            art.open(options.files);
        } else {
            return false;
        }
        return true;
    }

    /// Leaves the frame open.
    void draw() {
        Play* play = session.play();
        if (play != nullptr) guarded([&] { play->update(); });
        // What the player has just asked for does not wait for the drawing.
        session.flush();
        art.canvas().begin_frame(theme::backdrop);
        if (session.has_arrived()) guarded([&] { play->draw_world(); });
        widgets.frame(std::chrono::floor<Millis>(LocalClock::now() - started),
                      [&] { session.has_arrived() ? draw_over_world(*play) : draw_start(); });
        art.canvas().flush();
        if (const std::string title = title_of(art).plain(); title != shown_title) {
            frontend.set_title(shown_title = title);
        }
    }

    void draw_over_world(Play& play) {
        form.close();
        guarded([&] { play.draw_interface(); });
        if (session.screen() == Screen::playing) return;
        Rect room = widgets.screen();
        widgets.touch("status.shade", room);
        art.canvas().rect(room, theme::backdrop.faded(0.6F));
        cut_top(room, room.height * 0.3F);
        draw_status(session, widgets, room);
    }

    void draw_start() {
        const Rect room = draw_backdrop(widgets);
        if (session.screen() == Screen::login || session.is_submitting()) {
            form.draw(room);
        } else {
            form.close();
            draw_status(session, widgets, room);
        }
        Rect footer = widgets.screen().inset(theme::padding);
        widgets.label(cut_bottom(footer, 16), session.server(),
                      theme::rimmed(theme::aligned(theme::small, Align::right)));
    }

    void keep_picture() {
        std::error_code reported_below;
        const std::string folder = options.home + "/screenshots";
        std::filesystem::create_directories(folder, reported_below);
        std::string path;
        for (int n = 1; path.empty() || std::filesystem::exists(path, reported_below); ++n) {
            path = cat(folder, "/", n, ".png");
        }
        frontend.save_png(frontend.renderer().capture(), path);
        if (session.play() == nullptr) return;
        session.play()->interface().notice(
            art.language().text("status.saved", "Saved {path}", {{"path", path}}));
    }

    Frontend& frontend;
    AppOptions options;
    Art art;
    Widgets widgets;
    Session session;
    LoginForm form;
    LocalClock::time_point started = LocalClock::now();
    std::vector<InputEvent> simulated;
    std::string shown_title;
    bool had_input = false;
    bool was_playing = false;
    bool fullscreen = false;
    bool wants_picture = false;
};

App::App(Frontend& frontend, AppOptions options)
    : parts_(std::make_unique<Parts>(frontend, std::move(options))) {}

App::~App() = default;

bool App::frame() {
    parts_->service(Millis{0});
    // The game clock is set by the handshake, which a frame in between would make look slow.
    for (int step = 0; step < 3 && screen() == Screen::connecting; ++step) {
        parts_->service(Millis{10});
    }
    parts_->take_input();
    parts_->draw();
    if (std::exchange(parts_->wants_picture, false))
        parts_->guarded([&] { parts_->keep_picture(); });
    parts_->art.canvas().end_frame();
    return !parts_->session.wants_to_quit();
}

void App::wait(Millis time) {
    const LocalClock::time_point end = LocalClock::now() + time;
    do {
        parts_->service(time);
        time = std::chrono::floor<Millis>(end - LocalClock::now());
    } while (time > Millis{0});
}

void App::screenshot(const std::string& path) {
    parts_->draw();
    const Image image = parts_->frontend.renderer().capture();
    parts_->art.canvas().end_frame();
    parts_->frontend.save_png(image, path);
}

void App::simulate(InputEvent event) {
    parts_->simulated.push_back(std::move(event));
}

void App::click(Vec at, Button button) {
    using Kind = InputEvent::Kind;
    for (const Kind kind : {Kind::mouse_move, Kind::mouse_down, Kind::mouse_up}) {
        simulate({.kind = kind, .at = at, .button = button});
    }
}

void App::press(std::string_view key) {
    using Kind = InputEvent::Kind;
    for (const Kind kind : {Kind::key_down, Kind::key_up}) simulate({kind, std::string{key}});
}

void App::type(std::string_view text) {
    simulate({.kind = InputEvent::Kind::text, .text = std::string{text}});
}

Screen App::screen() const {
    return parts_->session.screen();
}

bool App::is_idle() const {
    return parts_->session.is_idle() && !parts_->had_input;
}

const std::optional<client::Failure>& App::problem() const {
    return parts_->session.problem();
}

Art& App::art() {
    return parts_->art;
}

Widgets& App::widgets() {
    return parts_->widgets;
}

client::Client* App::client() {
    return parts_->session.client();
}

MapView* App::view() {
    Play* play = parts_->session.play();
    return play == nullptr ? nullptr : &play->view();
}

Interface* App::interface() {
    Play* play = parts_->session.play();
    return play == nullptr ? nullptr : &play->interface();
}

}  // namespace strake::game
