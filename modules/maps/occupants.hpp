// What stands where on one map, in square buckets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <strake/api/maps.hpp>

namespace strake::maps {

/// Set while an entity is watching: the sight from which its `sees` was computed.
inline constexpr Property<std::optional<std::int32_t>> watch_range{.name = "maps.watch_range",
                                                                   .loader = content::forbidden};

/// The range of one that is not watching: no distance is within it.
inline constexpr std::int32_t blind = -1;

struct Occupant {
    Id id = 0;
    Cell cell;
    std::int32_t range = blind;
};

/// Both corners included.
struct Area {
    Cell first;
    Cell last;

    /// The cells within `radius` of `centre` that some grid may have.
    static Area around(Cell centre, std::int64_t radius);
    bool contains(Cell at) const {
        return at.x >= first.x && at.x <= last.x && at.y >= first.y && at.y <= last.y;
    }
};

class Occupants {
public:
    explicit Occupants(Entity /*map*/) {}
    void update(Id id, std::optional<Entity> held);

    /// Of all watchers here; `blind` if there is none.
    std::int32_t longest_range() const { return ranges_.empty() ? blind : ranges_.rbegin()->first; }
    bool is_taken(Cell at) const;

    /// Calls `visit(const Occupant&)`, which must not ask for this index, in no particular order.
    template <class Visit>
    void each_in(Area area, Visit visit) const {
        const auto scan = [&](const Bucket& bucket) {
            for (const Occupant& occupant : bucket) {
                if (area.contains(occupant.cell)) visit(occupant);
            }
        };
        const Cell first = bucket_of(area.first);
        const Cell last = bucket_of(area.last);
        if (std::int64_t{last.x - first.x} * (last.y - first.y) > std::ssize(buckets_)) {
            for (const auto& entry : buckets_) scan(entry.second);
            return;
        }
        for (std::int32_t y = first.y; y <= last.y; ++y) {
            for (std::int32_t x = first.x; x <= last.x; ++x) {
                const auto found = buckets_.find(key_of({x, y}));
                if (found != buckets_.end()) scan(found->second);
            }
        }
    }

private:
    using Bucket = std::vector<Occupant>;
    static constexpr std::int32_t bucket_side = 16;

    static Cell bucket_of(Cell at) { return {at.x / bucket_side, at.y / bucket_side}; }
    static std::int64_t key_of(Cell bucket) {
        return (std::int64_t{bucket.y} * max_grid_side) + bucket.x;
    }
    void remove(Id id, Bucket& bucket);

    /// A bucket stays once it is made, so pointers to it hold.
    std::unordered_map<std::int64_t, Bucket> buckets_;
    std::unordered_map<Id, Bucket*> homes_;
    /// How many watchers have each range.
    std::map<std::int32_t, std::size_t> ranges_;
};

inline constexpr Index<Occupants> occupants{"maps.occupants"};

}  // namespace strake::maps
