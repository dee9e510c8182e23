// How often passwords may be guessed and accounts made. Each of the functions refuses with
// `too_many_attempts`, and what it refuses is not counted.
#pragma once

#include <cstdint>
#include <string_view>

#include <strake/module.hpp>

namespace strake::accounts {

struct Guess {
    /// It need not be an account's, and counts the same if it is not.
    std::string_view name;
    std::string_view address;
};

class Throttle {
public:
    explicit Throttle(Module& module);

    /// Commit this before the password is checked, so that guesses in parallel all count.
    void count(const Job& job, const Guess& guess) const;
    /// Takes back the count of a guess that was right.
    void forgive(const Job& job, const Guess& guess) const;
    /// Addresses of the server's own machine are not limited.
    void count_sign_up(const Job& job, std::string_view address) const;

private:
    std::int64_t attempts_;
    std::int64_t sign_ups_per_hour_;
    std::size_t capacity_;
};

}  // namespace strake::accounts
