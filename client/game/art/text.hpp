// Text with colours. A string becomes Text as it stands; only `Text::markup` reads tags.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/frontend/shapes.hpp"

namespace strake::game {

/// `#rgb`, `#rrggbb`, `#rrggbbaa`, or white, black, grey, red, orange, yellow, gold, green, cyan,
/// blue or purple.
std::optional<Color> parse_color(std::string_view text);

/// Takes the first character off `text`, which must not be empty. A bad byte gives U+FFFD.
char32_t take_character(std::string_view& text);

/// With a first letter from a to z in upper case.
std::string capitalised(std::string text);

struct TextArgument;

class Text {
public:
    struct Run {
        std::string text;
        /// Without one, that of the style that it is drawn in.
        std::optional<Color> color;
        bool operator==(const Run&) const = default;
    };

    Text() = default;
    // NOLINTBEGIN(google-explicit-constructor): the safe reading is the one that takes no effort.
    Text(std::string_view plain, std::optional<Color> color = {});
    Text(const std::string& plain) : Text(std::string_view{plain}) {}
    Text(const char* plain) : Text(std::string_view{plain}) {}
    // NOLINTEND(google-explicit-constructor)

    /// For what the game's authors wrote, never for what a player typed. `[color=gold]...[/color]`
    /// nests, `{name}` is that argument, and `[[` and `{{` are the characters themselves. All else
    /// stays as written. An argument is never read for tags or further arguments.
    static Text markup(std::string_view trusted, std::span<const TextArgument> arguments = {});
    static Text markup(std::string_view trusted, std::initializer_list<TextArgument> arguments);

    /// The parts of `more` that have no colour get `color`.
    Text& append(const Text& more, std::optional<Color> color = {});
    friend Text operator+(Text first, const Text& second) {
        first.append(second);
        return first;
    }

    const std::vector<Run>& runs() const { return runs_; }
    /// Without its colours.
    std::string plain() const;
    bool empty() const { return runs_.empty(); }
    bool operator==(const Text&) const = default;

private:
    std::vector<Run> runs_;
};

struct TextArgument {
    std::string_view name;
    Text value;
};

}  // namespace strake::game
