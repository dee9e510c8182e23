// One map as it is now: the shared layout, this instance's changes, and what stands where. It is a
// cache of the registry, dropped at every swap.
#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <strake/api/maps.hpp>
#include <strake/module.hpp>

#include "buckets.hpp"
#include "layout.hpp"

namespace strake::maps {

inline constexpr Property<bool> watching{.name = "maps.watching", .loader = content::forbidden};

/// The range of one that is not watching: no distance is within it.
inline constexpr std::int32_t blind = -1;

/// What an entity's properties mean to its map.
struct Traits {
    Body body{};
    std::int32_t range = blind;
    bool trigger = false;
    bool carried = false;
    bool spectator = false;
    bool concealed = false;
    bool checked_sight = false;
    bool sees_through = false;

    static Traits of(Entity entity);
    bool closes(std::uint8_t flags) const { return (body.own.flags & flags) != 0; }
    bool is_door() const {
        return closes(closed_to_walking) &&
               body.own.rank == static_cast<std::uint8_t>(ObstacleKind::door);
    }
    /// Nothing on a map stops it, and it fires no trigger.
    bool floats() const { return carried || spectator; }
};

struct Occupant : Traits {
    Id id = 0;
    Cell cell;
};

/// How far it would see if it were watching.
std::int32_t sight_of(Entity entity);

class Instance {
public:
    /// Up to date until the next write; ask again after one, and after raising a hook. Takes the
    /// exclusive lock. Refuses with `wrong_type` or `no_terrain`.
    static Instance& of(Job& job, Entity map);
    static void declare(Module& module);

    explicit Instance(Entity /*map*/) {}
    void update(Id id, std::optional<Entity> held);

    const Layout& layout() const { return *layout_; }
    const Grid& grid() const { return layout_->grid(); }
    Ground ground() const { return {grid(), overlay_}; }
    /// For a query that changes it and puts it back.
    Overlay& overlay() { return overlay_; }

    /// Null unless it stands here.
    const Occupant* find(Id id) const;
    /// Spectators are not among them, nor among those that `covering` finds.
    const Buckets<Occupant>& targets() const { return targets_; }
    const Buckets<Occupant>& watchers() const { return watchers_; }
    /// Those that close a cell to sight.
    const Buckets<Occupant>& screens() const { return screens_; }
    const std::unordered_set<const Occupant*>& doors() const { return doors_; }
    /// Of all watchers here; `blind` if there is none.
    std::int32_t longest_range() const { return ranges_.empty() ? blind : ranges_.rbegin()->first; }
    /// Those whose body comes within `radius` steps of the cell, in id order.
    std::vector<const Occupant*> covering(Cell at, std::int32_t radius = 0) const;
    std::vector<const Occupant*> triggers_at(Cell at) const;

    /// False only if nothing in the area is closed to sight.
    bool may_hide(Area area) const;
    /// Whether terrain, static items and manual blocks leave room for a body.
    bool has_room(Cell at, std::int32_t radius) const;
    /// The same without manual blocks.
    bool clear_of_walls(Cell at, std::int32_t radius) const;
    /// How many cells terrain or static items close to walking.
    std::int64_t blocked() const { return grid().blocked() - opened_; }
    bool is_removed(std::int64_t item) const { return removed_.contains(item); }

    /// These write the map's properties too.
    void set_block(Entity map, Cell at, std::uint8_t flags);
    void remove_static(Entity map, std::int64_t item);
    void forget_changes(Entity map);

private:
    std::vector<const Occupant*> covering(const Buckets<Occupant>& among, Cell at,
                                          std::int32_t radius) const;
    void attach(Job& job, Entity map);
    void retake(Entity entity);
    template <class Visit>
    void each_list_of(const Occupant& occupant, Visit visit);
    void link(const Occupant& occupant);
    void unlink(const Occupant& occupant);
    void impose(const Occupant& occupant);
    void lift(const Occupant& occupant);

    void read_changes(Entity map);
    void apply_block(Cell at, std::uint8_t flags);
    void apply_removal(std::int64_t item);
    /// Call it before a change, and `publish` after.
    std::int64_t begin_change();
    void publish(Entity map, std::int64_t before);

    std::optional<Layout> layout_;
    Overlay overlay_;

    /// Keeps them on few pages, which a look around then has to touch.
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_map<Id, Occupant> occupants_{&memory_};
    Buckets<Occupant> targets_;
    Buckets<Occupant> watchers_;
    Buckets<Occupant> screens_;
    Buckets<Occupant> triggers_;
    std::unordered_set<const Occupant*> doors_;
    /// How many watchers have each range, and how many targets each radius.
    std::map<std::int32_t, std::size_t> ranges_;
    std::array<std::size_t, max_body_radius + 1> radii_{};

    /// Of the map's `revision` that the members below and the overlay reflect; empty if none.
    std::optional<std::int64_t> revision_;
    std::unordered_map<std::int64_t, std::uint8_t> blocks_;
    std::int64_t opaque_blocks_ = 0;
    std::unordered_set<std::int64_t> removed_;
    std::int64_t opened_ = 0;
};

}  // namespace strake::maps
