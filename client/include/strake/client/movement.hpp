// Walking as a player sees it: the own critter at once, the others smoothly. Link strake::client.
//
//     Movement movement{client};
//     movement.update(now);                        // each frame, after `pump`
//     if (clicked) movement.walk(cell, now);
//     if (const auto at = movement.placement(id, now)) draw(at->point, at->pose.facing);
#pragma once

#include <map>
#include <memory>
#include <optional>

#include <strake/client/internal/track.hpp>
#include <strake/client/placement.hpp>
#include <strake/client/surroundings.hpp>

namespace strake::client {

/// The client must outlive it. `now` is game time, normally `client.clock().now()` read once a
/// frame. If that is set back a little, walkers wait until it has caught up.
class Movement {
public:
    explicit Movement(Client& client) : client_(&client), surroundings_(client) {}

    /// Fetches terrain, takes the server's corrections and reports an arrival. Call it before any
    /// call that needs the critter to have arrived.
    void update(Millis now);

    /// These three ask the server, and show the result without waiting for it. `walk` is false if
    /// the client knows of no way; the server may still find one.
    bool walk(Cell to, Millis now, std::optional<Offset> offset = std::nullopt);
    void stop(Millis now);
    void face(std::int32_t degrees, Millis now);

    /// Of anything on the map. Nothing for what is not, and until the terrain has come.
    std::optional<Placement> placement(Id id, Millis now);
    /// Whether the server has answered all that was asked.
    bool settled() const { return *unanswered_ == 0; }
    const Surroundings& surroundings() const { return surroundings_; }

private:
    Millis steadied(Millis now) const;
    /// The own critter's, corrected. Null if it has no placement.
    Track* own_track(Millis now);
    /// Likewise null for a rider or a spectator.
    Track* steered_track(Millis now);
    static Course reconciled(Course told, const Track& own, Millis now);
    bool insists_on_stop(const Course& told, const Track& own, Millis now);
    void ask(const Name& operation, std::initializer_list<View> args);

    Client* client_;
    Surroundings surroundings_;
    std::map<Id, Track> tracks_;
    Id self_ = 0;
    /// That of the latest `update`, unless the clock has been set back.
    Millis latest_{0};
    /// What the own track was last corrected by.
    std::optional<Course> told_;
    /// The own track has been predicted since.
    bool predicted_ = false;
    bool owes_arrival_ = false;
    /// The latest request was a stop, and the server's answer has not been taken yet.
    bool stopping_ = false;
    /// Shared with the replies that are awaited.
    std::shared_ptr<int> unanswered_ = std::make_shared<int>(0);
};

}  // namespace strake::client
