// Finds things by where they are, at a cost that follows the area asked about.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "area.hpp"

namespace strake::maps {

/// Points to things that have a member `cell`. In a busy world a map is out of the processor's
/// cache at every step, so the buckets are one array, and a search reads no thing that it rejects.
template <class Thing>
class Buckets {
public:
    void add(const Thing& thing) {
        const Cell place = place_of(thing.cell);
        if (place.x >= width_ || place.y >= height_) grow_to(place);
        buckets_[index_of(place)].push_back({thing.cell, &thing});
    }

    void remove(const Thing& thing) { remove(thing, thing.cell); }

    /// Call it when a thing's cell has changed.
    void move(const Thing& thing, Cell from) {
        if (place_of(from) == place_of(thing.cell)) {
            std::ranges::find(bucket_at(from), &thing, &Entry::thing)->cell = thing.cell;
            return;
        }
        remove(thing, from);
        add(thing);
    }

    /// Calls `visit(const Thing&)` for all in the area, in no particular order.
    template <class Visit>
    void each_in(Area area, Visit visit) const {
        // Found things are fetched side by side, and only then visited.
        std::array<const Thing*, 32> found{};
        std::size_t count = 0;
        const auto visit_found = [&] {
            for (const Thing* thing : std::span{found}.first(std::exchange(count, 0)))
                visit(*thing);
        };
        each_bucket(area, [&](const Bucket& bucket) {
            for (const Entry& entry : bucket) {
                if (!area.contains(entry.cell)) continue;
                __builtin_prefetch(entry.thing);
                found[count++] = entry.thing;
                if (count == found.size()) visit_found();
            }
        });
        visit_found();
    }

    /// Starts to fetch into the cache what a search or a move in the area will read.
    void prefetch(Area area) const {
        each_bucket(area, [](const Bucket& bucket) {
            if (bucket.empty()) return;
            __builtin_prefetch(&bucket.front());
            __builtin_prefetch(&bucket.back());
        });
    }

private:
    struct Entry {
        Cell cell;
        const Thing* thing;
    };
    using Bucket = std::vector<Entry>;

    /// A module may have written any cell at all.
    static Cell place_of(Cell at) {
        return bucket_of(
            {std::clamp(at.x, 0, max_grid_side - 1), std::clamp(at.y, 0, max_grid_side - 1)});
    }
    std::size_t index_of(Cell place) const {
        return (static_cast<std::size_t>(place.y) * static_cast<std::size_t>(width_)) +
               static_cast<std::size_t>(place.x);
    }
    Bucket& bucket_at(Cell at) { return buckets_[index_of(place_of(at))]; }

    template <class Visit>
    void each_bucket(Area area, Visit visit) const {
        const Area places = Area{place_of(area.first), place_of(area.last)}.within(
            {{0, 0}, {width_ - 1, height_ - 1}});
        for (std::int32_t y = places.first.y; y <= places.last.y; ++y) {
            for (std::int32_t x = places.first.x; x <= places.last.x; ++x) {
                visit(buckets_[index_of({x, y})]);
            }
        }
    }

    void remove(const Thing& thing, Cell from) {
        Bucket& bucket = bucket_at(from);
        *std::ranges::find(bucket, &thing, &Entry::thing) = bucket.back();
        bucket.pop_back();
    }

    void grow_to(Cell place) {
        const auto fitting = [](std::int32_t at) {
            return static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(at + 1)));
        };
        width_ = std::max(width_, fitting(place.x));
        height_ = std::max(height_, fitting(place.y));
        for (Bucket& old : std::exchange(buckets_, std::vector<Bucket>(index_of({0, height_})))) {
            if (!old.empty()) bucket_at(old.front().cell).swap(old);
        }
    }

    /// Row by row, as far as any thing has been.
    std::vector<Bucket> buckets_;
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
};

}  // namespace strake::maps
