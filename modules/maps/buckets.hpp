// Finds things by where they are, at a cost that follows the area asked about.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "area.hpp"

namespace strake::maps {

/// Points to things that have a member `cell`. Remove one before it changes its bucket.
template <class Thing>
class Buckets {
public:
    void add(const Thing& thing) { buckets_[key_of(bucket_of(thing.cell))].push_back(&thing); }

    void remove(const Thing& thing) {
        const auto entry = buckets_.find(key_of(bucket_of(thing.cell)));
        Bucket& bucket = entry->second;
        *std::ranges::find(bucket, &thing) = bucket.back();
        bucket.pop_back();
        if (bucket.empty()) buckets_.erase(entry);
    }

    /// Calls `visit(const Thing&)` for all in the area and some near it, in no particular order.
    template <class Visit>
    void each_about(Area area, Visit visit) const {
        if (buckets_.empty()) return;
        const Area wanted{bucket_of(area.first), bucket_of(area.last)};
        const auto scan = [&](const Bucket& bucket) {
            for (const Thing* thing : bucket) visit(*thing);
        };
        const std::int64_t count =
            std::int64_t{wanted.last.x - wanted.first.x + 1} * (wanted.last.y - wanted.first.y + 1);
        if (count > std::ssize(buckets_)) {
            for (const auto& [key, bucket] : buckets_) {
                if (wanted.contains(bucket_of(bucket.front()->cell))) scan(bucket);
            }
            return;
        }
        for (std::int32_t y = wanted.first.y; y <= wanted.last.y; ++y) {
            for (std::int32_t x = wanted.first.x; x <= wanted.last.x; ++x) {
                const auto found = buckets_.find(key_of({x, y}));
                if (found != buckets_.end()) scan(found->second);
            }
        }
    }

private:
    using Bucket = std::vector<const Thing*>;

    static std::int64_t key_of(Cell bucket) {
        return (std::int64_t{bucket.y} * max_grid_side) + bucket.x;
    }

    /// None is empty.
    std::unordered_map<std::int64_t, Bucket> buckets_;
};

}  // namespace strake::maps
