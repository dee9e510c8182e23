#include <strake/client/surroundings.hpp>
#include <strake/route.hpp>
#include <strake/walk_plan.hpp>

namespace strake::client {
namespace {
/// After a refusal, as when the player is not ready yet.
constexpr Millis terrain_retry{250};
}  // namespace

struct Surroundings::Fetch {
    explicit Fetch(const Resource& wanted) : grid(wanted), terrain(wanted) {}

    Resource grid;
    Terrain terrain;
    bool awaited = false;
    LocalClock::time_point not_before;
};

void Surroundings::update() {
    const LocalClock::time_point now = LocalClock::now();
    const MirroredEntity* map = client_->mirror().map();
    if (map == nullptr) return;
    const Resource grid = map->get(maps::grid);
    if (!fetch_ || fetch_->grid != grid) fetch_ = std::make_shared<Fetch>(grid);
    if (fetch_->terrain.grid() != nullptr || fetch_->awaited || now < fetch_->not_before) return;
    fetch_->awaited = true;
    client_->call(maps::terrain.name, {fetch_->terrain.next_offset()},
                  [fetch = fetch_, now](const Reply& reply) {
                      fetch->awaited = false;
                      try {
                          if (reply.failure ||
                              !fetch->terrain.add(decode<maps::TerrainChunk>(reply.result))) {
                              fetch->not_before = now + terrain_retry;
                          }
                      } catch (const Refusal&) {
                          // Asking again would bring the same.
                          fetch->not_before = LocalClock::time_point::max();
                      }
                  });
}

const Terrain* Surroundings::terrain() const {
    const MirroredEntity* map = client_->mirror().map();
    const bool whole = map != nullptr && fetch_ && fetch_->terrain.grid() != nullptr &&
                       fetch_->grid == map->get(maps::grid);
    return whole ? &fetch_->terrain : nullptr;
}

Overlay Surroundings::overlay(Millis now) const {
    const Terrain* known = terrain();
    if (known == nullptr) return {};
    const Mirror& mirror = client_->mirror();
    Overlay made =
        known->overlay(mirror.map()->get(maps::blocks), mirror.map()->get(maps::removed));
    for (const MirroredEntity* other : mirror.children(mirror.map()->id)) {
        const Body body = maps::body_of(*other);
        if (other == mirror.self() || body.own.flags == 0) continue;
        if (const std::optional<Cell> at = other->cell_at(now)) {
            made.add(known->grid()->geometry(), *at, body.radius, body.own);
        }
    }
    return made;
}

std::vector<Cell> Surroundings::route(Cell from, Cell to, Millis now) const {
    const Terrain* known = terrain();
    if (known == nullptr) return {};
    const Overlay in_the_way = overlay(now);
    Route found = find_route({*known->grid(), in_the_way}, from, to,
                             {.body = {maps::body_of(*client_->mirror().self()).radius}});
    if (found.cells.size() > max_walk_steps + 1) return {};
    return std::move(found.cells);
}

}  // namespace strake::client
