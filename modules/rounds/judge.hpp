// Scores and win conditions.
#pragma once

#include "match.hpp"

namespace strake::rounds {

/// Strikes those who have stayed away too long, and finishes the round if it is decided.
void judge(const Match& match);

/// The highest score wins, and a tie is a draw.
Result result_on_time(const Match& match);

void finish(const Match& match, const Result& result);

}  // namespace strake::rounds
