// A game for the tests: it writes down what `critters` raises, and has rules that a test can set.
#pragma once

#include <strake/entity.hpp>

namespace strake::referee {

/// Of the world: a line for each event.
inline constexpr Property<std::vector<std::string>> diary{"referee.diary"};
/// Of a critter: what the diary calls it. Those without are left out.
inline constexpr Property<std::string> label{"referee.label"};
/// `walk`, `face`, `move` and `finish` are vetoed; at `init` it is destroyed.
inline constexpr Property<std::string> forbidden{"referee.forbidden"};
inline constexpr Property<double> haste{"referee.haste", Audience::server, Storage::none, 1.0};
/// Of a trigger: `stop`, `divert`, `slow`, `destroy` or `fault`.
inline constexpr Property<std::string> trap{"referee.trap"};

}  // namespace strake::referee
