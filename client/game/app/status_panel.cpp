#include "game/app/status_panel.hpp"

#include <cmath>
#include <vector>

namespace strake::game {
namespace {

struct Phrase {
    std::string_view name;
    std::string_view english;
};

/// By the last gate that has been passed: the next one, and what that waits for.
constexpr std::array<Phrase, 6> awaited{{
    {"authenticated", "Waiting for the server to admit you."},
    {"character_locked", "Waiting for the game to give you your character."},
    {"spawned", "Waiting for your character to be put into the world."},
    {"view_sent", "Waiting for the server to send what you can see."},
    {"ready", "Waiting for the server to let you play."},
    {"map", "Waiting for the map."},
}};

/// By the code with which a login has ended.
constexpr std::array<Phrase, 7> endings{{
    {"kicked", "You have been removed from the game"},
    {"banned", "You have been banned"},
    {"taken_over", "You have logged in somewhere else"},
    {"password_changed", "Your password has been changed"},
    {"maintenance", "The game is closed for now"},
    {"gate_timeout", "The game did not let you in"},
    {"gave_up", "The server has not come back"},
}};

struct Status {
    struct Choice {
        Phrase label;
        void (Session::*act)();
    };

    Text heading{};
    Text body{};
    /// In small print.
    Text detail{};
    /// With neither, there is no bar.
    std::optional<float> progress{};
    bool endless = false;
    /// The last is on the right.
    std::vector<Choice> choices{};
};

constexpr Status::Choice quit_choice{{"quit", "Quit"}, &Session::quit};
constexpr Status::Choice retry_choice{{"retry", "Try again"}, &Session::start_over};

std::string size_in_words(std::int64_t bytes) {
    if (bytes < 1'000'000) return cat((bytes + 999) / 1000, " kB");
    return cat(bytes / 1'000'000, ".", bytes / 100'000 % 10, " MB");
}

Status connecting(const Session& session, const Language& language) {
    return {.heading = language.text("status.connecting", "Connecting"),
            .body = session.server(),
            .endless = true};
}

Status updating(const Session& session, const Language& language) {
    Status status{.heading = language.text("status.updating", "Updating the game"),
                  .body = language.text("status.checking", "Checking the files."),
                  .endless = true};
    const client::Update* update = session.releases().update();
    if (update == nullptr || update->bytes_wanted() == 0) return status;
    status.progress =
        static_cast<float>(update->bytes_fetched()) / static_cast<float>(update->bytes_wanted());
    status.body = language.text("status.fetched", "{fetched} of {wanted}",
                                {{"fetched", size_in_words(update->bytes_fetched())},
                                 {"wanted", size_in_words(update->bytes_wanted())}});
    return status;
}

void name_gate(Status& status, players::Gate passed, const Language& language) {
    const auto index = static_cast<std::size_t>(passed);
    const auto& [name, english] = awaited.at(index);
    status.body = language.text(cat("gate.", name), english);
    if (passed == players::Gate::ready) return;
    status.detail = language.text("status.gate", "Gate not yet passed: {gate}", {{"gate", name}});
}

Status entering(const Session& session, const Language& language) {
    const players::Gate passed = session.gate().value_or(players::Gate::connected);
    Status status{.heading = language.text("status.entering", "Entering the world"),
                  .progress = (static_cast<float>(passed) + 1) / (awaited.size() + 1),
                  .choices = {{{"cancel", "Cancel"}, &Session::start_over}}};
    name_gate(status, passed, language);
    return status;
}

Status reconnecting(const Session& session, const Language& language) {
    Status status{.heading = language.text("status.reconnecting", "Reconnecting…"),
                  .body = language.text("status.lost",
                                        "The connection to the server has been lost. You go on "
                                        "where you were as soon as it is back."),
                  .endless = true,
                  .choices = {{{"give_up", "Give up"}, &Session::start_over}}};
    if (session.gate() > players::Gate::connected) name_gate(status, *session.gate(), language);
    return status;
}

Status trouble(const Session& session, const Language& language) {
    const client::Failure& cause = *session.problem();
    Status status{
        .body = explanation_of(language, cause),
        .detail = language.text("status.code", "Code: {code}", {{"code", printable(cause.code)}}),
        .choices = {quit_choice, retry_choice}};
    if (session.trouble() == Session::Trouble::connection) {
        status.heading = language.text("status.unreachable", "The server cannot be reached");
    } else if (session.trouble() == Session::Trouble::files) {
        status.heading = language.text("status.no_files", "The game could not be updated");
        status.choices = {{{"skip", "Play anyway"}, &Session::do_without_files}, retry_choice};
    } else {
        const auto* known = std::ranges::find(endings, cause.code, &Phrase::name);
        status.heading = known == endings.end()
                             ? language.text("status.ended", "You have been disconnected")
                             : language.text(cat("status.", known->name), known->english);
        if (known != endings.end()) status.detail = {};
        status.choices = {quit_choice, {{"back", "Log in again"}, &Session::start_over}};
    }
    return status;
}

Status status_of(const Session& session, const Language& language) {
    switch (session.screen()) {
        case Screen::updating:
            return updating(session, language);
        case Screen::entering:
            return entering(session, language);
        case Screen::reconnecting:
            return reconnecting(session, language);
        case Screen::trouble:
            return trouble(session, language);
        default:
            return connecting(session, language);
    }
}

void draw_progress(Widgets& widgets, const Rect& box, std::optional<float> progress) {
    widgets.bar(box, progress.value_or(0));
    if (progress) return;
    Rect runner = box.inset(2);
    const float swing = std::sin(static_cast<float>(widgets.now().count() % 2000) * 0.00314159F);
    runner.x += runner.width * 0.375F * (1 + swing);
    runner.width /= 4;
    widgets.canvas().panel(runner, {.fill = theme::accent, .radius = 3});
}

}  // namespace

Text explanation_of(const Language& language, const client::Failure& failure) {
    constexpr std::size_t max_shown = 600;
    std::string sentence = capitalised(printable(failure.message.substr(0, max_shown)));
    if (!sentence.empty() && std::string_view{".!?"}.find(sentence.back()) == std::string::npos) {
        sentence += '.';
    }
    return language.text(cat("refusal.", failure.code), "{message}", {{"message", sentence}});
}

void draw_status(Session& session, Widgets& widgets, const Rect& room) {
    constexpr float width = 440;
    constexpr float margin = 6;
    constexpr float bar_height = 12;
    constexpr float space = 12;
    const Language& language = widgets.art().language();
    const Status status = status_of(session, language);

    const float inset = theme::padding + margin;
    const auto height_of = [&](const Text& text, const TextStyle& style) {
        return widgets.canvas().measure(text, theme::wrapped(style, width - (2 * inset))).y;
    };
    const bool has_bar = status.progress || status.endless;
    float height = (2 * inset) + height_of(status.heading, theme::heading) + space +
                   height_of(status.body, theme::body);
    if (has_bar) height += bar_height + space;
    if (!status.detail.empty()) height += height_of(status.detail, theme::small) + theme::gap;
    if (!status.choices.empty()) height += theme::control + space;

    const Rect box{room.centre().x - (width / 2), room.y, width, height};
    Rect rest = widgets.panel(kept_in(box, widgets.screen())).inset(margin);
    Rect buttons = cut_bottom(rest, theme::control);
    widgets.paragraph(rest, status.heading, theme::heading, space);
    if (has_bar) draw_progress(widgets, cut_top(rest, bar_height, space), status.progress);
    widgets.paragraph(rest, status.body);
    if (!status.detail.empty()) widgets.paragraph(rest, status.detail, theme::small);
    for (auto choice = status.choices.rbegin(); choice != status.choices.rend(); ++choice) {
        const std::string name = cat("status.", choice->label.name);
        const bool primary = !has_bar && choice == status.choices.rbegin();
        if (widgets.button(name, cut_right(buttons, 130, theme::gap),
                           language.text(name, choice->label.english), {.primary = primary})) {
            (session.*choice->act)();
        }
    }
}

}  // namespace strake::game
