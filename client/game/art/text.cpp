#include "game/art/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace strake::game {
namespace {

constexpr std::array<std::pair<std::string_view, std::uint32_t>, 11> color_names{{
    {"white", 0xffffff},
    {"black", 0x000000},
    {"grey", 0xa0a4ac},
    {"red", 0xf0605a},
    {"orange", 0xf59e42},
    {"yellow", 0xf7e36b},
    {"gold", 0xe8c063},
    {"green", 0x7fd46b},
    {"cyan", 0x6fd8dd},
    {"blue", 0x6fa8f5},
    {"purple", 0xc08cf0},
}};

class MarkupReader {
public:
    MarkupReader(std::string_view source, std::span<const TextArgument> arguments)
        : rest_(source), arguments_(arguments) {}

    Text read() {
        while (!rest_.empty()) {
            if (read_escape() || read_tag() || read_argument()) continue;
            const std::size_t length = std::min(rest_.find_first_of("[{", 1), rest_.size());
            put(rest_.substr(0, length), length);
        }
        return std::move(text_);
    }

private:
    void put(const Text& piece, std::size_t length_read) {
        text_.append(piece, colors_.empty() ? std::nullopt : std::optional{colors_.back()});
        rest_.remove_prefix(length_read);
    }

    /// What stands between `open`, at the start, and a `close` soon after it.
    std::optional<std::string_view> enclosed(std::string_view open, char close) const {
        constexpr std::size_t longest = 80;
        const std::size_t end = rest_.substr(0, longest).find(close);
        if (!rest_.starts_with(open) || end == std::string_view::npos) return {};
        return rest_.substr(open.size(), end - open.size());
    }

    bool read_escape() {
        if (!rest_.starts_with("[[") && !rest_.starts_with("{{")) return false;
        put(rest_.substr(0, 1), 2);
        return true;
    }

    bool read_tag() {
        if (rest_.starts_with("[/color]") && !colors_.empty()) {
            colors_.pop_back();
        } else if (const auto color = parse_color(enclosed("[color=", ']').value_or(""))) {
            colors_.push_back(*color);
        } else {
            return false;
        }
        rest_.remove_prefix(rest_.find(']') + 1);
        return true;
    }

    bool read_argument() {
        const auto name = enclosed("{", '}');
        if (!name) return false;
        const auto argument = std::ranges::find(arguments_, *name, &TextArgument::name);
        if (argument == arguments_.end()) return false;
        put(argument->value, name->size() + 2);
        return true;
    }

    std::string_view rest_;
    std::span<const TextArgument> arguments_;
    std::vector<Color> colors_;
    Text text_;
};

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
    for (const auto& [name, hex] : color_names) {
        if (name == text) return Color::rgb(hex);
    }
    if (!text.starts_with('#')) return {};
    std::string digits{text.substr(1)};
    if (digits.size() == 3) digits = {text[1], text[1], text[2], text[2], text[3], text[3]};
    if (digits.size() == 6) digits += "ff";
    std::uint32_t hex = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, hex, 16).ptr != end) return {};
    return Color::rgb(hex >> 8U, static_cast<std::uint8_t>(hex));
}

char32_t take_character(std::string_view& text) {
    constexpr char32_t replacement = 0xfffd;
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    const unsigned first = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (first < 0x80) return first;
    if (first < 0xc0 || first >= 0xf8) return replacement;
    const std::size_t more = 1U + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
    char32_t character = first & (0x3fU >> more);
    for (std::size_t i = 0; i < more; ++i) {
        const unsigned next = text.empty() ? 0U : static_cast<unsigned char>(text.front());
        if ((next & 0xc0U) != 0x80) return replacement;
        character = character << 6U | (next & 0x3fU);
        text.remove_prefix(1);
    }
    const bool surrogate = character >= 0xd800 && character < 0xe000;
    return character < least.at(more) || character > 0x10ffff || surrogate ? replacement
                                                                           : character;
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

Text::Text(std::string_view plain, std::optional<Color> color) {
    if (!plain.empty()) runs_.push_back({std::string{plain}, color});
}

Text Text::markup(std::string_view trusted, std::span<const TextArgument> arguments) {
    return MarkupReader{trusted, arguments}.read();
}

Text Text::markup(std::string_view trusted, std::initializer_list<TextArgument> arguments) {
    return markup(trusted, std::span{arguments.begin(), arguments.size()});
}

Text& Text::append(const Text& more, std::optional<Color> color) {
    // A copy, since `more` may be this text.
    for (Run& run : std::vector{more.runs_}) {
        if (!run.color) run.color = color;
        if (!runs_.empty() && runs_.back().color == run.color) {
            runs_.back().text += run.text;
        } else {
            runs_.push_back(std::move(run));
        }
    }
    return *this;
}

std::string Text::plain() const {
    std::string joined;
    for (const Run& run : runs_) joined += run.text;
    return joined;
}

}  // namespace strake::game
