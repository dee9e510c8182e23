// A game with chat, and players who have chat boxes.
#pragma once

#include <gmock/gmock.h>

#include <strake/client/chat.hpp>

#include "client/online.hpp"

namespace online {
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

using Lines = std::vector<std::string>;

struct Patron {
    explicit Patron(Client& connected);

    Client* client;
    client::Chat box;
    Lines unread;
};

class Tavern : public Game {
public:
    /// `chat` is that module's settings, without braces.
    explicit Tavern(std::string_view chat = "interval_ms: 0, global_interval_ms: 0",
                    bool stored = false);

    /// Registers or logs in, and stands at `at` on `field`.
    Patron& enter(std::string_view name, Cell at = {1, 1});
    Patron& enter_as(std::string_view name, std::string_view role);
    void leave(Patron& patron);

    /// The code of its refusal, or "".
    std::string type(Patron& patron, std::string_view line);
    /// What has come since the last call.
    Lines heard(Patron& patron);
    /// Types a command, and returns the lines of its answer.
    Lines answer(Patron& patron, std::string_view line);

private:
    std::deque<Patron> patrons_;
};

}  // namespace online
