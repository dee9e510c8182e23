#include <algorithm>

#include <strake/internal/command_line.hpp>

namespace strake {
namespace {

constexpr std::string_view spaces = " \t\r\n";

bool is_one_of(char character, std::string_view set) {
    return set.find(character) != std::string_view::npos;
}

/// A word that is left open ends at its first space, so that the words after it stay apart.
Word open_word(std::string_view rest) {
    const std::string typed{rest.substr(0, rest.find_first_of(spaces))};
    return {typed, typed, false};
}

Word first_word(std::string_view rest) {
    std::string text;
    int brackets = 0;
    std::size_t at = 0;
    while (at < rest.size() && (brackets > 0 || !is_one_of(rest[at], spaces))) {
        const char next = rest[at];
        const bool may_quote = at == 0 || is_one_of(rest[at - 1], brackets > 0 ? "=[{(,:+ " : "=");
        if (may_quote && is_one_of(next, "\"'")) {
            const std::size_t end = rest.find(next, at + 1);
            if (end == std::string_view::npos) return open_word(rest);
            text +=
                brackets > 0 ? rest.substr(at, end - at + 1) : rest.substr(at + 1, end - at - 1);
            at = end + 1;
            continue;
        }
        if (is_one_of(next, "[{(")) ++brackets;
        if (brackets > 0 && is_one_of(next, "]})")) --brackets;
        text += next;
        ++at;
    }
    return brackets > 0 ? open_word(rest) : Word{text, std::string{rest.substr(0, at)}};
}

}  // namespace

std::vector<Word> split_words(std::string_view line) {
    std::vector<Word> words;
    while (true) {
        line.remove_prefix(std::min(line.find_first_not_of(spaces), line.size()));
        if (line.empty() || (words.empty() && line.front() == '#')) return words;
        // Looking for the end of each of many open words would take quadratic time.
        const bool after_open = !words.empty() && !words.back().closed;
        words.push_back(after_open ? open_word(line) : first_word(line));
        line.remove_prefix(words.back().typed.size());
    }
}

std::vector<Word> words_of(std::span<const std::string> arguments) {
    std::vector<Word> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) words.push_back({argument, argument});
    return words;
}

}  // namespace strake
