// What the tests of replication share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace online {

/// Waits for all that has been committed to reach the mirror, and checks it against an audit.
const client::Mirror& checked(Game& game, Client& client);
Id coin_of(const Client& client);
/// A custom entity.
Entity make_charm(Job& job, Entity holder, Audience audience);
std::string_view name_of(client::ViewEvent::Kind kind);

/// From now on, fails the test at a change whose entity or property the client has not been sent.
void expect_orderly_stream(Client& client);

/// A client's events from now on, such as "moved, changed maps.position".
class Diary {
public:
    Diary(Game& game, Client& client);
    Diary(const Diary&) = delete;
    Diary& operator=(const Diary&) = delete;
    ~Diary() { client_.on_event({}); }

    /// Both wait for all that has been committed.
    std::string all() { return about(0); }
    std::string about(Id entity);

private:
    Game& game_;
    Client& client_;
    std::vector<std::pair<Id, std::string>> entries_;
};

}  // namespace online
