// A game with the referee in it.
#pragma once

#include <gmock/gmock.h>

#include "client/online.hpp"
#include "referee.hpp"

namespace online {
using client::State;
using players::Gate;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

inline constexpr std::string_view any_password = "correct horse";
inline constexpr Millis grace_time{30'000};

class Match : public Game {
public:
    explicit Match(Settings settings = {});

    /// A guest that is ready, stands at `at` on `field`, and does not resume unless told to.
    Client& join(Cell at = {1, 1}, client::Options options = {.resumes = false});
    Client& sign_up(std::string_view name, client::Options options = {});
    /// The code with which a call on a new connection is refused.
    std::string refusal_of(const Name& operation, std::initializer_list<View> args = {});
    std::string refusal_of(Client& client, const Name& operation,
                           std::initializer_list<View> args = {});
    void until_ready(const Client& client);
    /// Drops the connection, and waits until the server has noticed.
    void drop(Client& client);

    void set_mood(const std::string& mood);
    /// What the referee has noted since the last call.
    std::vector<std::string> heard();
    /// What `storage.where` says once nothing is left to do.
    std::string where(Id entity);
    /// 0 if it has none. It is loaded if need be.
    Id holder_of(Id entity);
    bool exists(Id entity);
    void destroy(Id entity);
    Id villager(std::string_view map_proto, Cell at);
    /// A field of each row of `players.list` that has a player, joined by spaces.
    std::string listed(std::string_view field);
    void expect_at(Client& client, std::string_view map_proto, Cell at);
};

/// Of a client that has logged in through the facade.
players::Login login_of(const Client& client);

}  // namespace online
