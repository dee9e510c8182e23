// A fake player: it logs in, calls and is sent its view as a client is, but with no socket and on
// the world's own clock.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <strake/client/mirror.hpp>
#include <strake/testing.hpp>

namespace strake::testing {

/// For one thread, and it must not outlive its world. Each member first lets the world settle, so
/// there is never anything to wait for. Failures arrive as Refusal, or as Fault with its cause.
class Player {
public:
    /// From `replication.show`.
    struct Shown {
        Id entity = 0;
        std::string event;
        Value data;
    };
    /// From `players::tell` or `players::ask`.
    struct Told {
        std::string operation;
        Value args;
        /// For `answer` or `decline`; 0 if the server waits for neither.
        std::int64_t question = 0;
    };

    /// Logs in as a new guest, and says that it is ready whenever it has been sent a view.
    explicit Player(World& world);
    /// Likewise to the account of this name, which is made if there is none.
    Player(World& world, std::string_view name);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    /// A drop.
    ~Player();

    /// Its critter, or its spectator. 0 while it has neither.
    Id id();

    /// Calls what players or clients may call. `args` leave out the first parameter.
    Value call(const Name& operation, std::initializer_list<View> args = {});
    /// Likewise with a list.
    Value call_with(const Name& operation, View args);

    /// Sets a scene: teleports its critter onto the entity's cell, or the nearest that is free.
    void stand_by(Id entity);

    /// All that it knows of the world. A reference to it shows later changes once the world has
    /// settled.
    const client::Mirror& mirror();
    /// Whether the entity is in its view.
    bool sees(Id entity) { return mirror().find(entity) != nullptr; }
    /// Refuses with `not_in_view`.
    const client::MirroredEntity& view_of(Id entity);
    /// Its own critter, as it sees it.
    const client::MirroredEntity& self() { return view_of(id()); }
    /// Where the mirror differs from the view that the server works out afresh. It should be empty.
    std::vector<std::string> differences();

    /// Each gives what has come since it was last called, oldest first.
    std::vector<Shown> shown();
    std::vector<Told> told();
    void answer(std::int64_t question, View value);
    void decline(std::int64_t question);

    /// Loses the connection; the critter lingers.
    void drop();
    /// Comes back after a drop or a restart.
    void resume();
    /// Ends the connection for good, as closing the game does.
    void quit();
    /// Why the connection has ended, such as `kicked`, or "" while it is open.
    std::string closed();

private:
    friend class Network;

    void enter(const Name& operation, std::initializer_list<View> args);
    void hang_up(std::string_view cause);
    void receive(View message);

    World& world_;
    std::uint64_t connection_ = 0;
    std::string closed_;
    std::string resume_token_;
    client::Mirror mirror_;
    std::vector<Shown> shown_;
    std::vector<Told> told_;
    std::vector<std::string> differences_;
};

}  // namespace strake::testing
