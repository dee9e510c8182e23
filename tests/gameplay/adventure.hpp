// The demo on a stepped clock and LevelDB, and one player who reaches it through a socket. The
// player gets no help from the console, and knows only what its client is told.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <strake/client/client.hpp>
#include <strake/testing/game.hpp>

namespace gameplay {
using namespace strake;

class Adventure {
public:
    Adventure();

    const client::Mirror& mirror() const { return client_->mirror(); }
    const client::MirroredEntity& self() const { return *mirror().self(); }
    /// How many it carries.
    std::int64_t count(std::string_view proto) const;
    /// The nearest of this prototype that it sees or carries and that is not dead; 0 if none.
    Id nearest(std::string_view proto);

    /// Waits for the reply, and throws a failure as a Refusal.
    Value call(const Name& operation, std::initializer_list<View> args = {});
    /// Lets game time pass, and the mirror catch up.
    void wait(Millis time);
    /// Throws unless the condition comes to hold within five minutes of game time.
    void wait_until(std::string_view what, const std::function<bool()>& condition);
    void walk_to(Cell cell);
    /// Sets off for a cell beside it. False if it is there already.
    bool close_in_on(Id entity);
    /// Walks up to the nearest, which is in sight from `lookout`.
    Id visit(std::string_view proto, Cell lookout);

    void swap_gameplay();
    /// The client resumes by itself.
    void restart();
    /// Whether the client has ever lost its connection, other than at a restart.
    bool was_dropped() const { return was_dropped_; }
    /// How the mirror differs from the server's view; "[]" if it does not.
    std::string differences();

private:
    wire::Endpoint endpoint() const { return wire::Endpoint::read(folder_ / "data"); }
    Value await(const std::function<void(client::Client::OnReply)>& ask);
    void pump_until(const std::function<bool()>& condition);
    Millis now();

    strake::testing::TempFolder folder_;
    strake::testing::Game game_;
    std::optional<client::Client> client_;
    bool was_dropped_ = false;
};

}  // namespace gameplay
