#include "instance.hpp"

#include <algorithm>

namespace strake::maps {
namespace {

/// Counts a map's changes of `blocks` and `removed`. Watching those would rebuild the whole index
/// at each; this way only an undone change does. Every writer first catches up with the count, so
/// one number never stands for two states.
constexpr Property<std::int64_t> revision{.name = "maps.revision", .loader = content::forbidden};

/// Whose traits may have changed. It is an index of its own so that a step reads only a cell.
struct Retaken {
    explicit Retaken(Entity /*map*/) {}
    void update(Id id, std::optional<Entity> held) {
        if (held) ids.push_back(id);
    }
    std::vector<Id> ids;
};

constexpr Index<Instance> instance_index{"maps.instance"};
constexpr Index<Retaken> retaken_index{"maps.retaken"};

template <class Test>
bool all_under(const Grid& ground, Cell at, std::int32_t radius, Test test) {
    if (!ground.contains(at)) return false;
    if (radius == 0) return test(at);
    return std::ranges::all_of(cells_within(ground.geometry(), at, radius), test);
}

}  // namespace

std::int32_t sight_of(Entity entity) {
    const std::int64_t given = entity.get(sight.name).as_int();
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(given, 0, max_sight));
}

Traits Traits::of(Entity entity) {
    Traits traits;
    traits.spectator = entity.is(spectator_type);
    if (entity.get(watching)) traits.range = sight_of(entity);
    traits.checked_sight = entity.get(maps::checked_sight);
    traits.sees_through = entity.get(maps::sees_through);
    if (traits.spectator) return traits;
    traits.body = body_of(entity);
    traits.trigger = entity.get(maps::trigger);
    traits.carried = entity.get(maps::carried);
    traits.concealed = entity.get(maps::concealed);
    return traits;
}

void Instance::declare(Module& module) {
    module.declare(type, revision);
    module.declare(watching);
    module.declare(instance_index, cell, maps::grid);
    module.declare(retaken_index, watching, sight, checked_sight, sees_through, concealed, trigger,
                   carried, body, obstacle, open, blocks_walking, blocks_shots, blocks_sight);
}

Instance& Instance::of(Job& job, Entity map) {
    Instance& instance = map.expect(type).index(instance_index);
    if (!instance.layout_) instance.attach(job, map);
    std::vector<Id>& retaken = map.index(retaken_index).ids;
    for (const Id id : retaken) instance.retake(job.entity(id));
    retaken.clear();
    if (instance.revision_ != map.get(revision)) instance.read_changes(map);
    return instance;
}

void Instance::attach(Job& job, Entity map) {
    const Resource resource = map.get(maps::grid);
    if (resource.hash.empty()) {
        refuse("no_terrain", "map ", map.id(), " has no terrain; give its prototype '", map.proto(),
               "' the key maps.grid");
    }
    layout_.emplace(job.host().resource(resource));
    for (const auto& entry : occupants_) impose(entry.second);
}

template <class Visit>
void Instance::each_list_of(const Occupant& occupant, Visit visit) {
    if (!occupant.spectator) visit(targets_);
    if (occupant.trigger) visit(triggers_);
    if (occupant.closes(closed_to_sight)) visit(screens_);
    if (occupant.range != blind) visit(watchers_);
}

void Instance::update(Id id, std::optional<Entity> held) {
    const std::optional<Cell> at = held ? held->get(cell) : std::nullopt;
    const auto known = occupants_.find(id);
    if (known == occupants_.end()) {
        if (at) link(occupants_.emplace(id, Occupant{Traits::of(*held), id, *at}).first->second);
        return;
    }
    Occupant& occupant = known->second;
    if (!at) {
        unlink(occupant);
        occupants_.erase(known);
        return;
    }
    lift(occupant);
    const Cell from = std::exchange(occupant.cell, *at);
    each_list_of(occupant, [&](Buckets<Occupant>& list) { list.move(occupant, from); });
    impose(occupant);
}

void Instance::retake(Entity entity) {
    const auto known = occupants_.find(entity.id());
    if (known == occupants_.end()) return;
    const Traits traits = Traits::of(entity);
    unlink(known->second);
    static_cast<Traits&>(known->second) = traits;
    link(known->second);
}

void Instance::link(const Occupant& occupant) {
    each_list_of(occupant, [&](Buckets<Occupant>& list) { list.add(occupant); });
    if (occupant.is_door()) doors_.insert(&occupant);
    if (occupant.range != blind) ++ranges_[occupant.range];
    ++radii_[static_cast<std::size_t>(occupant.body.radius)];
    impose(occupant);
}

void Instance::unlink(const Occupant& occupant) {
    each_list_of(occupant, [&](Buckets<Occupant>& list) { list.remove(occupant); });
    if (occupant.is_door()) doors_.erase(&occupant);
    if (occupant.range != blind && --ranges_[occupant.range] == 0) ranges_.erase(occupant.range);
    --radii_[static_cast<std::size_t>(occupant.body.radius)];
    lift(occupant);
}

void Instance::impose(const Occupant& occupant) {
    if (!layout_ || !occupant.closes(closed_to_all)) return;
    overlay_.add(grid().geometry(), occupant.cell, occupant.body.radius, occupant.body.own);
}

void Instance::lift(const Occupant& occupant) {
    if (!layout_ || !occupant.closes(closed_to_all)) return;
    overlay_.remove(grid().geometry(), occupant.cell, occupant.body.radius, occupant.body.own);
}

const Occupant* Instance::find(Id id) const {
    const auto known = occupants_.find(id);
    return known != occupants_.end() ? &known->second : nullptr;
}

std::vector<const Occupant*> Instance::covering(const Buckets<Occupant>& among, Cell at,
                                                std::int32_t radius) const {
    std::size_t widest = radii_.size() - 1;
    while (widest > 0 && radii_[widest] == 0) --widest;
    std::vector<const Occupant*> found;
    const Area area = Area::around(at, radius + static_cast<std::int64_t>(widest));
    among.each_in(area, [&](const Occupant& other) {
        if (grid().distance(at, other.cell) - other.body.radius <= radius) found.push_back(&other);
    });
    std::ranges::sort(found, {}, &Occupant::id);
    return found;
}

std::vector<const Occupant*> Instance::covering(Cell at, std::int32_t radius) const {
    return covering(targets_, at, radius);
}

std::vector<const Occupant*> Instance::triggers_at(Cell at) const {
    return covering(triggers_, at, 0);
}

bool Instance::may_hide(Area area) const {
    if (opaque_blocks_ > 0 || layout_->may_hide(area)) return true;
    bool found = false;
    screens_.each_in({Area::around(area.first, max_body_radius).first,
                      Area::around(area.last, max_body_radius).last},
                     [&](const Occupant& /*screen*/) { found = true; });
    return found;
}

bool Instance::clear_of_walls(Cell at, std::int32_t radius) const {
    const Ground now = ground();
    return all_under(grid(), at, radius, [&](Cell under) {
        return (now.static_flags(under) & closed_to_walking) == 0;
    });
}

bool Instance::has_room(Cell at, std::int32_t radius) const {
    return clear_of_walls(at, radius) && all_under(grid(), at, radius, [&](Cell under) {
               const auto manual = blocks_.find(block_key(under));
               return manual == blocks_.end() || (manual->second & closed_to_walking) == 0;
           });
}

void Instance::read_changes(Entity map) {
    const std::int64_t now = map.get(revision);
    const auto manual = map.get(blocks);
    const auto gone = map.keys(removed);
    overlay_ = {};
    blocks_.clear();
    removed_.clear();
    opaque_blocks_ = 0;
    opened_ = 0;
    for (const auto& entry : occupants_) impose(entry.second);
    for (const auto& [key, flags] : manual) apply_block(cell_of_block(key), flags);
    for (const std::int64_t item : gone) apply_removal(item);
    revision_ = now;
}

void Instance::apply_block(Cell at, std::uint8_t flags) {
    const std::uint8_t old = std::exchange(blocks_[block_key(at)], flags);
    if (flags == 0) blocks_.erase(block_key(at));
    overlay_.remove(at, {old});
    overlay_.add(at, {flags});
    if ((old & closed_to_sight) != 0) --opaque_blocks_;
    if ((flags & closed_to_sight) != 0) ++opaque_blocks_;
}

void Instance::apply_removal(std::int64_t item) {
    // The file may have lost it since.
    const Layout::Feature* feature = layout_->find_static(item);
    if (feature == nullptr) return;
    removed_.insert(item);
    if (feature->flags == 0) return;
    for (const Cell at : layout_->read_static(*feature).cells) {
        std::uint32_t flags = 0;
        for (const Layout::Mark& mark : layout_->marks(at)) {
            const Layout::Feature& other = layout_->feature_of(mark);
            flags |= mark.terrain | (is_removed(other.id) ? 0 : other.flags);
        }
        if ((ground().static_flags(at) & ~flags & closed_to_walking) != 0) ++opened_;
        overlay_.replace(at, static_cast<std::uint8_t>(flags));
    }
}

std::int64_t Instance::begin_change() {
    return std::exchange(revision_, std::nullopt).value_or(0);
}

void Instance::publish(Entity map, std::int64_t before) {
    map.set(revision, before + 1);
    revision_ = before + 1;
}

void Instance::set_block(Entity map, Cell at, std::uint8_t flags) {
    const std::int64_t before = begin_change();
    if (flags == 0) {
        map.erase(blocks, block_key(at));
    } else {
        map.set(blocks, block_key(at), flags);
    }
    apply_block(at, flags);
    publish(map, before);
}

void Instance::remove_static(Entity map, std::int64_t item) {
    const std::int64_t before = begin_change();
    map.insert(removed, item);
    apply_removal(item);
    publish(map, before);
}

void Instance::forget_changes(Entity map) {
    const std::int64_t before = begin_change();
    map.reset(blocks);
    map.reset(removed);
    read_changes(map);
    publish(map, before);
}

}  // namespace strake::maps
