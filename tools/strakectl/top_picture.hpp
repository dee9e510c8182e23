// How `top` looks.
#pragma once

#include <string>
#include <string_view>

#include <strake/value.hpp>

#include "canvas.hpp"

namespace strake::ctl {

/// `rates` are from `rates_between`, and `order` is the field by which handlers are sorted.
std::string draw_top(View rates, std::string_view order, const Canvas& canvas);

}  // namespace strake::ctl
