// What a bot sees when it decides, and the calls that it may decide on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string_view>
#include <vector>

#include <strake/client/client.hpp>

namespace strake::bot {

using client::MirroredEntity;
using Things = std::vector<const MirroredEntity*>;

struct Move {
    Name operation;
    Value args = Value::list();
    /// Gets refusals too.
    client::Client::OnReply then{};
    /// Of a walk: the bot thinks again after this long, even if it is still on its way.
    Millis patience = Millis::max();
    /// It is no problem if the server lacks the operation.
    bool optional = false;
};

Move walk_to(Cell to, Millis patience = Millis::max());
/// Adds one to `successes`, which must outlive the call, unless that is refused.
client::Client::OnReply counting(std::int64_t& successes);

/// For one decision. The mirror has a critter on a map.
class Scene {
public:
    Scene(const client::Mirror& mirror, const Grid& grid, Cell here, Millis now,
          std::minstd_rand& random)
        : mirror_(mirror), grid_(grid), here_(here), now_(now), random_(random) {}

    const client::Mirror& mirror() const { return mirror_; }
    const MirroredEntity& self() const { return *mirror_.self(); }
    const MirroredEntity& map() const { return *mirror_.map(); }
    Millis now() const { return now_; }

    Things carried() const;
    /// All in view on the map, the bot itself aside.
    Things around() const;
    /// The items on the ground that can be picked up.
    Things loose_items() const;
    /// Null if there is none; likewise `nearest`.
    const MirroredEntity* in_hand() const;
    const MirroredEntity* nearest(const Things& some) const;
    const MirroredEntity* any_of(const Things& some);

    Cell cell_of(const MirroredEntity& thing) const { return thing.cell_at(now_).value_or(here_); }
    std::int64_t steps_to(const MirroredEntity& thing) const;
    int random(int low, int high);

    /// To some cell nearby.
    Move stroll();
    /// To an open cell beside the thing, most often the nearest.
    Move approach(const MirroredEntity& thing, Millis patience = Millis::max());
    /// To the nearest open cell on the map's edge, which is where maps tend to have their warps.
    std::optional<Move> leave() const;

private:
    bool can_reach(Cell cell) const;

    const client::Mirror& mirror_;
    const Grid& grid_;
    Cell here_;
    Millis now_;
    std::minstd_rand& random_;
};

}  // namespace strake::bot
