// Common mistakes in hand-written YAML, which yaml-cpp accepts or explains badly.
#pragma once

#include <optional>
#include <string_view>

#include <yaml-cpp/mark.h>

namespace strake::yaml {

/// Refuses an unquoted scalar that has invisible characters or curly quotes. YAML takes those for
/// letters, so a no-break space that indents or follows a colon silently changes the structure.
void check_plain_text(std::string_view scalar, std::string_view place);

/// Refuses if the scalar at `mark` opens a quote that is not closed before a line indented `indent`
/// or less. yaml-cpp would let it swallow those lines.
void check_quotes(std::string_view text, const YAML::Mark& mark, int indent,
                  std::string_view place);

struct ErrorCause {
    YAML::Mark at;
    std::string_view advice;
};

/// Of an error of yaml-cpp's, if it is known. yaml-cpp names the consequences of bad indentation,
/// on that line or one next to it.
std::optional<ErrorCause> cause_of_error(std::string_view text, const YAML::Mark& near);

/// What to add to one of yaml-cpp's messages, or nothing.
std::string_view advice_for(std::string_view error);

}  // namespace strake::yaml
