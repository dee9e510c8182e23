// From what an operator types to the arguments of an operation.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

namespace strake::ctl {

/// The code of a refusal that means "this was typed wrongly"; nothing has been sent.
inline constexpr std::string_view bad_usage = "bad_usage";

/// Splits at spaces outside quotes and brackets. A quoted word or value loses its quotes.
/// A line whose first word starts with `#` is a comment, and has no words.
std::vector<std::string> split_words(std::string_view line);

/// `items.create PROTO HOLDER [COUNT]`, from an entry of the `help` operation's result.
std::string usage_of(View declaration);

/// Maps each VALUE or NAME=VALUE to a declared parameter and reads it as that parameter's type.
Value bind_arguments(View declaration, std::span<const std::string> words);

}  // namespace strake::ctl
