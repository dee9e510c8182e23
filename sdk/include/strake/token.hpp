// Secrets that the server hands out and later recognises. Link strake::token.
#pragma once

#include <string>
#include <string_view>

namespace strake {

class Job;

/// 192 random bits, in hex. Unlike `Job::random`, a retry draws others.
std::string make_token(const Job& job);

/// What to keep in a token's place. A token is too long to guess, so a fast hash keeps it safe.
std::string digest_of_token(std::string_view token);

}  // namespace strake
