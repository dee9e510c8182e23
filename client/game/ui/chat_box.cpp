#include "game/ui/chat_box.hpp"

#include <ranges>
#include <utility>

namespace strake::game::ui {
namespace {

constexpr std::size_t max_chat_lines = 100;
constexpr std::size_t max_recalled = 32;
constexpr Millis line_time{20'000};
constexpr Millis line_fade{1500};
constexpr TextStyle chat_style{.size = 13, .color = theme::ink};

}  // namespace

void ChatBox::add(const chat::Message& message) {
    // By chat::Mode.
    constexpr std::array colors{theme::ink, Color::rgb(0xd6a3f5), theme::info, theme::accent};
    const Text line =
        play_.text(cat("ui.chat.", to_value(message.mode).as_text()),
                   {{"from", message.from}, {"to", message.to}, {"text", message.text}});
    if (lines_.size() == max_chat_lines) lines_.pop_front();
    lines_.push_back({Text{}.append(line, colors.at(static_cast<std::size_t>(message.mode)))});
    play_.widgets.scroll_to_end("chat.lines");
    if (message.mode == chat::Mode::whisper) play_.sound("chat");
    if (message.speaker) play_.view.say(*message.speaker, message.text, play_.now);
}

bool ChatBox::handle(const InputEvent& event) {
    Widgets& widgets = play_.widgets;
    const bool is_key = event.kind == InputEvent::Kind::key_down;
    if (widgets.focused().empty() && play_.has(Feature::chat)) {
        const bool is_slash = event.kind == InputEvent::Kind::text && event.text == "/";
        if (!is_slash && (!is_key || event.key != "enter" || event.repeat || event.alt))
            return false;
        if (is_slash) draft_ = event.text;
        widgets.focus(field);
        return true;
    }
    if (widgets.focused() != field || !is_key || (event.key != "up" && event.key != "down"))
        return false;
    if (event.key == "up" && recalled_ < sent_.size()) {
        ++recalled_;
    } else if (event.key == "down" && recalled_ > 0) {
        --recalled_;
    } else {
        return true;
    }
    draft_ = recalled_ > 0 ? sent_[recalled_ - 1] : "";
    widgets.focus(field);
    return true;
}

void ChatBox::send() {
    play_.widgets.focus("");
    recalled_ = 0;
    const std::string line = std::exchange(draft_, {});
    if (line.find_first_not_of(' ') == std::string::npos) return;
    std::erase(sent_, line);
    if (sent_.size() == max_recalled) sent_.pop_back();
    sent_.push_front(line);
    chat_.send(line);
}

void ChatBox::draw(const Rect& box) {
    Widgets& widgets = play_.widgets;
    const bool open = widgets.focused() == field;
    if (std::exchange(was_open_, open) != open) widgets.scroll_to_end("chat.lines");
    for (Line& line : lines_) line.since = line.since.value_or(widgets.now());

    if (open) widgets.panel(box);
    Rect rest = open ? box.inset(theme::gap) : box;
    if (play_.has(Feature::chat)) {
        const auto faint = play_.canvas().faded(open ? 1 : 0.9F);
        const Text hint = play_.text(open ? "ui.chat.commands" : "ui.chat.hint");
        if (widgets
                .field(field, cut_bottom(rest, 28, 6), draft_,
                       {.placeholder = hint, .max_bytes = 1024})
                .submitted) {
            send();
        }
    }
    if (!open) {
        draw_recent(rest);
        return;
    }
    widgets.scrolled("chat.lines", rest, [&](Rect room) {
        for (const Line& line : lines_) widgets.paragraph(room, line.text, chat_style, 3);
        return room.y;
    });
}

void ChatBox::draw_recent(Rect rest) {
    const Vec margin{8, 3};
    const TextStyle style = theme::wrapped(chat_style, rest.width - (2 * margin.x));
    for (const Line& line : std::views::reverse(lines_)) {
        const Millis left = *line.since + line_time - play_.widgets.now();
        if (left <= Millis{0}) return;
        const Vec size = play_.canvas().measure(line.text, style) + margin * 2;
        if (size.y > rest.height && &line != &lines_.back()) return;
        const Rect strip = cut_bottom(rest, size.y, 2);
        const auto fading = play_.canvas().faded(share_of(left, line_fade));
        play_.canvas().panel(Rect::at(strip.corner(), size),
                             {.fill = theme::well.faded(0.72F), .radius = 4});
        Rect words = Rect::at(strip.corner() + margin, {style.wrap, size.y});
        play_.widgets.paragraph(words, line.text, style);
    }
}

}  // namespace strake::game::ui
