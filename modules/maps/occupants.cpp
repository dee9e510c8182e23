#include "occupants.hpp"

namespace strake::maps {

Area Area::around(Cell centre, std::int64_t radius) {
    const auto clip = [](std::int64_t at) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(at, -1, max_grid_side));
    };
    return {{clip(centre.x - radius), clip(centre.y - radius)},
            {clip(centre.x + radius), clip(centre.y + radius)}};
}

void Occupants::update(Id id, std::optional<Entity> held) {
    const std::optional<Cell> at = held ? held->get(cell) : std::nullopt;
    const auto home = homes_.find(id);
    if (home != homes_.end()) remove(id, *home->second);
    if (!held || !at) {
        homes_.erase(id);
        return;
    }
    const std::int32_t range = held->get(watch_range).value_or(blind);
    Bucket& bucket = buckets_[key_of(bucket_of(*at))];
    bucket.push_back({id, *at, range});
    homes_[id] = &bucket;
    if (range != blind) ++ranges_[range];
}

void Occupants::remove(Id id, Bucket& bucket) {
    const auto found = std::ranges::find(bucket, id, &Occupant::id);
    if (found->range != blind && --ranges_[found->range] == 0) ranges_.erase(found->range);
    *found = bucket.back();
    bucket.pop_back();
}

bool Occupants::is_taken(Cell at) const {
    bool taken = false;
    each_in({at, at}, [&](const Occupant& /*occupant*/) { taken = true; });
    return taken;
}

}  // namespace strake::maps
