// The map that a client is on, as far as it needs to know it to find the server's routes.
#pragma once

#include <memory>
#include <vector>

#include <strake/client/client.hpp>
#include <strake/client/terrain.hpp>

namespace strake::client {

/// The client must outlive it.
class Surroundings {
public:
    explicit Surroundings(Client& client) : client_(&client) {}

    /// Fetches the terrain of the viewpoint's map, a chunk at a time, whenever that is another.
    void update();
    /// Null until it is whole.
    const Terrain* terrain() const;

    /// How the map differs from its terrain at `now`, with all that blocks in view but the own
    /// critter.
    Overlay overlay(Millis now) const;
    /// The cells of the own critter's way, round all that blocks in view at `now`. Empty if there
    /// is none, or no terrain yet.
    std::vector<Cell> route(Cell from, Cell to, Millis now) const;

private:
    struct Fetch;

    Client* client_;
    /// Shared with the reply that is awaited.
    std::shared_ptr<Fetch> fetch_;
};

}  // namespace strake::client
