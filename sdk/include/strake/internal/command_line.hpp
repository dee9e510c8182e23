// From what a person types to an operation and its arguments. Link strake::command_line.
//
// A declaration is an entry of the `help` operation's result, `{name, params: [{name, type}]}`.
// Nothing here touches a file or the world, so jobs may use it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

namespace strake {

/// The code of a refusal that means "this was typed wrongly".
inline constexpr std::string_view bad_usage = "bad_usage";

struct Word {
    /// Without the quotes around it, or around the value of NAME=VALUE.
    std::string text;
    /// With them.
    std::string typed;
    /// False if a quote or bracket is left open. Only prose may be like that.
    bool closed = true;
};

/// Splits at spaces outside quotes and brackets. An apostrophe inside a word is no quote. A line
/// whose first word starts with `#` is a comment, and has no words.
std::vector<Word> split_words(std::string_view line);
/// Words that a shell has split already.
std::vector<Word> words_of(std::span<const std::string> arguments);

/// Refuses with `unknown_operation` and the nearest name.
View find_declaration(View declarations, std::string_view name);

/// `items.create PROTO HOLDER [COUNT]`
std::string usage_of(View declaration);

/// The text given for each parameter, by name, whether or not it is complete and fits the types.
/// Words are NAME=VALUE, or fill the other parameters in order. If the last one to be filled is
/// prose (`text`, `message`, `reason` or `code`), it takes all remaining words, quotes included.
/// Refuses with `bad_usage`.
Value assign_words(View declaration, std::span<const Word> words);

/// Assigns the words, and reads each as its parameter's type. Refuses with `bad_usage`.
Value bind_arguments(View declaration, std::span<const Word> words);

struct Command {
    std::string operation;
    Value args;
};

/// A whole line, such as `items.create coin 42 count=10`. Refuses as the functions above do.
Command parse_command(std::string_view line, View declarations);

}  // namespace strake
