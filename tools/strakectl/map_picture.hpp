// A map in characters.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <strake/value.hpp>

#include "canvas.hpp"

namespace strake::ctl {

/// `window` is a result of `world.map`. A title, the cells with their numbers, and a legend.
std::string draw_map(View window, const Canvas& canvas);

struct Extent {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool operator==(const Extent&) const = default;
};

/// How many cells `draw_map` can fit on the canvas; at least one.
Extent cells_that_fit(std::string_view geometry, const Canvas& canvas);

}  // namespace strake::ctl
