// The interface's texts where a language pack has none.
#pragma once

#include <optional>
#include <string_view>

namespace strake::game::ui {

std::optional<std::string_view> english(std::string_view key);

}  // namespace strake::game::ui
