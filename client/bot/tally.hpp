// What all the bots of a run add to.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <strake/client/failure.hpp>

namespace strake::bot {

struct Tally {
    std::int64_t connected = 0;
    /// Logins that were answered with `server_full`.
    std::int64_t turned_away = 0;
    std::int64_t disconnects = 0;
    std::int64_t updates = 0;
    std::int64_t view_mismatches = 0;
    std::int64_t comparisons = 0;
    std::int64_t picked_up = 0;
    std::int64_t dropped = 0;
    std::int64_t walks = 0;
    std::int64_t others_seen = 0;
    std::int64_t wall_violations = 0;
    std::int64_t resumes = 0;
    std::int64_t rejoins = 0;
    std::int64_t lost_places = 0;
    std::int64_t gathered = 0;
    std::int64_t crafted = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    /// By the transport that was used in the end.
    std::map<std::string, std::int64_t> logins;
    /// What went wrong, and how often.
    std::map<std::string, std::int64_t> problems;

    void complain(const std::string& problem) {
        constexpr std::size_t max_problems = 20;
        if (problems.size() < max_problems || problems.contains(problem)) ++problems[problem];
    }
    void complain(std::string_view what, const client::Failure& cause) {
        complain(printable(cat(what, ": ", cause.code, ": ", cause.message)));
    }
};

}  // namespace strake::bot
