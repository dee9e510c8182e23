// A bot's presence on the server: logging in and, if asked to, leaving or dropping and coming back.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <strake/client/client.hpp>

#include "tally.hpp"

namespace strake::bot {

class Visit {
public:
    enum class Stage : std::uint8_t { logging_in, present, away, ended };

    /// Each login takes the next of `servers`, which differ in transport. `set_up` is shown each
    /// new client.
    Visit(std::vector<wire::Endpoint> servers, Tally& tally,
          std::function<void(client::Client&)> set_up);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { client_->quit(); }

    /// Its address stays the same.
    client::Client& client() { return *client_; }
    const client::Client& client() const { return *client_; }
    Stage stage() const { return stage_; }
    /// Its last login was answered with `server_full`, and it will try again.
    bool was_turned_away() const { return turned_away_; }

    /// Moves from stage to stage. Not from a callback of the client.
    void tend();
    /// While present, with no call under way: stands still, then drops and resumes, or quits and
    /// logs in again. It must then be the same critter, on the same cell and carrying the same
    /// unless it is `in_play`, where an action may end or a foe strike meanwhile.
    void interrupt(bool quitting, bool in_play);
    void end() { stage_ = Stage::ended; }

private:
    enum class Errand : std::uint8_t { none, to_drop, to_quit, resuming, rejoining };

    void log_in();
    void go_away();
    void come_back();
    /// As text, for comparing and for complaints.
    std::string place() const;

    std::vector<wire::Endpoint> servers_;
    Tally& tally_;
    std::function<void(client::Client&)> set_up_;
    std::optional<client::Client> client_;
    std::size_t logins_ = 0;
    std::optional<std::string> token_;
    std::optional<client::LocalClock::time_point> next_try_;
    Stage stage_ = Stage::logging_in;
    Errand errand_ = Errand::none;
    /// The reply waits for the disk, so it may come after the client is ready.
    bool awaits_login_ = false;
    bool turned_away_ = false;
    bool stands_still_ = false;
    bool in_play_ = false;
    std::string place_;
};

}  // namespace strake::bot
