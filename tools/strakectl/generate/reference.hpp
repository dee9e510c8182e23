// The API reference, as Markdown.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "schema.hpp"

namespace strake::ctl {

/// The first line of every page.
inline constexpr std::string_view reference_mark =
    "<!-- Written by `strakectl reference` from the declarations. Edit those instead. -->\n";

/// By file name: README.md, and MODULE.md for each module.
std::map<std::string, std::string> reference_pages(const Schema& schema);

}  // namespace strake::ctl
