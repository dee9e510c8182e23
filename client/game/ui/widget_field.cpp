// The keyboard's focus, and the text field.
#include <algorithm>

#include <strake/text.hpp>

#include "game/ui/widgets.hpp"

namespace strake::game {
namespace {

constexpr Millis blink_time{530};

bool continues_character(std::string_view text, std::size_t at) {
    return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U;
}

std::size_t step_back(std::string_view text, std::size_t at, bool word) {
    if (word) {
        while (at > 0 && text[at - 1] == ' ') --at;
        while (at > 0 && text[at - 1] != ' ') --at;
        return at;
    }
    if (at > 0) --at;
    while (at > 0 && continues_character(text, at)) --at;
    return at;
}

std::size_t step_on(std::string_view text, std::size_t at, bool word) {
    if (word) return std::min(text.find_first_not_of(' ', text.find(' ', at)), text.size());
    if (at < text.size()) ++at;
    while (continues_character(text, at)) ++at;
    return at;
}

/// As many whole characters as fit, up to a line's end, without control characters or bad bytes.
std::string typeable(std::string_view text, std::size_t room) {
    std::string kept;
    while (!text.empty()) {
        const std::string_view from = text;
        const char32_t character = take_character(text);
        const std::string_view bytes = from.substr(0, from.size() - text.size());
        if (character == '\n' || kept.size() + bytes.size() > room) break;
        const bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0);
        if (!is_control && is_utf8(bytes)) kept += bytes;
    }
    return kept;
}

std::string as_shown(std::string_view text, bool secret) {
    if (!secret) return std::string{text};
    std::string dots;
    for (; !text.empty(); take_character(text)) dots += "•";
    return dots;
}

}  // namespace

void Widgets::focus(std::string_view name) {
    focus_ = name;
    focus_seen_ = true;
    caret_of_.clear();
    last_edit_ = now_;
}

void Widgets::focus_next(bool backwards) {
    std::vector<std::string_view> fields;
    for (const Region& region : regions_) {
        if (region.role == Role::field) fields.emplace_back(region.name);
    }
    if (fields.empty()) return;
    if (backwards) std::ranges::reverse(fields);
    auto next = std::ranges::find(fields, focus_);
    if (next != fields.end()) ++next;
    focus(next != fields.end() ? *next : fields.front());
}

bool Widgets::type(const InputEvent& event) {
    if (focus_.empty()) return false;
    const bool is_key = event.kind == InputEvent::Kind::key_down;
    // The function keys type nothing, and stay the program's.
    if (is_key && event.key.size() > 1 && event.key[0] == 'f') return false;
    if (is_key && event.key == "escape") {
        focus("");
    } else if (is_key && event.key == "tab") {
        focus_next(event.shift);
    } else {
        keystrokes_.push_back({focus_, event});
    }
    return true;
}

void Widgets::apply(const InputEvent& event, std::string& text, std::size_t max_bytes) {
    const auto insert = [&](std::string_view more) {
        const std::string kept = typeable(more, max_bytes - std::min(text.size(), max_bytes));
        text.insert(caret_, kept);
        caret_ += kept.size();
    };
    const std::string& key = event.key;
    if (event.kind == InputEvent::Kind::text) {
        insert(event.text);
    } else if (key == "v" && event.ctrl) {
        insert(frontend_.clipboard());
    } else if (key == "backspace" || (key == "u" && event.ctrl)) {
        const std::size_t from = key == "u" ? 0 : step_back(text, caret_, event.ctrl);
        text.erase(from, caret_ - from);
        caret_ = from;
    } else if (key == "delete") {
        text.erase(caret_, step_on(text, caret_, event.ctrl) - caret_);
    } else if (key == "left") {
        caret_ = step_back(text, caret_, event.ctrl);
    } else if (key == "right") {
        caret_ = step_on(text, caret_, event.ctrl);
    } else if (key == "home" || key == "end") {
        caret_ = key == "home" ? 0 : text.size();
    }
}

FieldResult Widgets::edit(std::string_view name, std::string& text, const FieldOptions& options) {
    const auto take_caret = [&] {
        // The caller may have replaced the text.
        if (caret_of_ != name || caret_ > text.size() || continues_character(text, caret_)) {
            caret_ = text.size();
        }
        caret_of_ = name;
    };
    const std::string before = text;
    FieldResult result;
    for (const auto& [field, event] : keystrokes_) {
        if (field != name || result.submitted) continue;
        take_caret();
        last_edit_ = now_;
        result.submitted = event.key == "enter" && !event.repeat;
        apply(event, text, options.max_bytes);
    }
    if (focus_ == name) take_caret();
    result.changed = text != before;
    return result;
}

FieldResult Widgets::field(std::string_view name, const Rect& box, std::string& text,
                           const FieldOptions& options) {
    add_region(name, box, Role::field);
    const FieldResult result = edit(name, text, options);
    const bool has_focus = focus_ == name;
    focus_seen_ |= has_focus;

    const Color rim = hovered_ == name ? theme::muted : theme::edge;
    canvas().panel(box,
                   {.fill = theme::well, .radius = 5, .border = has_focus ? theme::accent : rim});
    Rect line{box.x + 10, box.y, box.width - 20, box.height};
    if (text.empty()) {
        label(line, options.placeholder, theme::tinted(theme::body, theme::muted.faded(0.75F)));
    }
    const auto scope = canvas().clipped(line.inset(-2));
    if (has_focus) {
        // A mark at the end, since spaces there have no width.
        const auto width = [&](const std::string& of) {
            return canvas().measure(of + "|", theme::body).x;
        };
        const float caret = width(as_shown(text.substr(0, caret_), options.secret)) - width("");
        line.x -= std::max(caret - line.width, 0.0F);
        if ((now_ - last_edit_) / blink_time % 2 == 0) {
            canvas().rect({line.x + caret, line.centre().y - 8, 1.5F, 16}, theme::accent);
        }
    }
    const Text shown = as_shown(text, options.secret);
    canvas().text_in(shown, line, theme::body);
    record(shown);
    return result;
}

}  // namespace strake::game
