// For each map, the records that are on it, so that only awake maps are searched for meetings. A
// region has its own lock, which keeps travellers off that of the map. It is rebuilt at a start.
#include <algorithm>

#include <strake/api/maps.hpp>
#include <strake/api/maps/presence.hpp>

#include "travel.hpp"

namespace strake::worldsim {
namespace {

/// In one look.
constexpr std::size_t max_appearances = 32;

constexpr EntityType region_type{"worldsim.region"};
constexpr auto region_map = state<std::string>("worldsim.region_map", Storage::none);
constexpr auto tracks = state<std::map<Entity, Track>>("worldsim.tracks", Storage::none);
constexpr auto abroad = state<std::map<Entity, bool>>("worldsim.abroad", Storage::none);
/// Of a record.
constexpr auto filed_in = state<std::optional<Entity>>("worldsim.filed_in", Storage::none);

constexpr Operation<void(Entity)> search_region{"worldsim.search_region"};
/// (record, region, map)
constexpr Operation<void(Entity, Entity, Entity)> meet{"worldsim.meet"};

std::string region_key(std::string_view map) {
    return cat("worldsim.region:", map);
}

void search_after(Job& job, Entity region, Millis delay) {
    job.schedule({.delay = delay}, search_region, region);
}

Entity region_of(Job& job, std::string_view map) {
    if (const std::optional<Entity> known = job.lookup(region_key(map))) return *known;
    const Entity region = job.create(region_type);
    region.set_storage_root(false);
    region.claim(region_key(map));
    region.set(region_map, std::string{map});
    search_after(job, region, Millis{0});
    return region;
}

Cell cell_on(const Track& track, Millis now) {
    if (now >= track.until) return track.to;
    if (now <= track.since) return track.from;
    const double share = static_cast<double>((now - track.since).count()) /
                         static_cast<double>((track.until - track.since).count());
    const auto between = [&](std::int32_t from, std::int32_t to) {
        return from + static_cast<std::int32_t>((to - from) * share);
    };
    return {between(track.from.x, track.to.x), between(track.from.y, track.to.y)};
}

std::size_t room_in(Entity region, const TravelSettings& settings) {
    return settings.max_embodied - std::min(region.get(abroad.name).size(), settings.max_embodied);
}

void search(Job& job, Entity region, const TravelSettings& settings) {
    const std::optional<Entity> map = find_map(job, region.get(region_map));
    if (!map || !map->get(maps::awake)) return;
    search_after(job, region, look_period);
    std::size_t room = std::min(room_in(region, settings), max_appearances);
    const std::vector<Cell> onlookers = onlookers_of(*map);
    if (room == 0 || onlookers.empty()) return;
    for (const auto [record, track] : region.get(tracks.name).entries()) {
        const Cell at = cell_on(decode<Track>(track), job.now());
        const auto is_close = [&](Cell one) { return gap_between(one, at) <= settings.near; };
        if (std::ranges::none_of(onlookers, is_close)) continue;
        job.post({}, meet, decode<Entity>(record, job.raw()), region, *map);
        if (--room == 0) return;
    }
}

void meet_record(Job& job, Entity record, Entity region, Entity map,
                 const TravelSettings& settings) {
    const std::optional<Track> track = region.get(tracks, record);
    if (!track || !map.exists() || room_in(region, settings) == 0) return;
    const auto appear = [&] {
        try {
            job.call(embody, record, map, cell_on(*track, job.now()));
        } catch (const Refusal& cause) {
            job.host().warn("traveller ", record.id(), " cannot appear: ", cause.what());
            throw;
        }
    };
    if (attempt([&] { job.raise(may_embody, record, map); }) && attempt(appear)) {
        if (record.exists()) job.call(stir, record);
        return;
    }
    // Out of the list, it keeps no other from its turn.
    unfile_record(record);
    stir_after(job, record, retry_period);
}

}  // namespace

void file_record(Job& job, Entity record, std::string_view map, const std::optional<Track>& track) {
    const Entity region = region_of(job, map);
    if (track ? region.get(tracks, record) == track : region.contains(abroad, record)) return;
    unfile_record(record);
    record.set(filed_in, region);
    if (track) {
        region.set(tracks, record, *track);
    } else {
        region.insert(abroad, record);
    }
}

void unfile_record(Entity record) {
    const std::optional<Entity> region = record.get(filed_in);
    if (!region) return;
    record.reset(filed_in);
    if (!region->exists()) return;
    region->erase(tracks, record);
    region->erase(abroad, record);
}

std::vector<Cell> onlookers_of(Entity map) {
    std::vector<Cell> cells;
    for (const Entity watcher : map.keys(maps::watchers)) {
        const std::optional<Cell> at = watcher.get(maps::cell);
        if (at && watcher.get(maps::keeps_awake)) cells.push_back(*at);
    }
    return cells;
}

std::int32_t gap_between(Cell first, Cell second) {
    return std::max(std::abs(first.x - second.x), std::abs(first.y - second.y));
}

void provide_regions(Module& module, const TravelSettings& settings) {
    module.define(region_type);
    module.declare(region_type, region_map, tracks, abroad);
    module.declare(record_type, filed_in);
    module.declare(may_embody);
    module.provide(search_region,
                   [settings](Job& job, Entity region) { search(job, region, settings); });
    module.provide(meet, [settings](Job& job, Entity record, Entity region, Entity map) {
        meet_record(job, record, region, map, settings);
    });
    module.on(maps::woke, [](Job& job, Entity map) {
        const std::optional<Entity> region = job.lookup(region_key(map.proto().view()));
        if (region) search_after(job, *region, Millis{0});
    });
    // Maps may have woken while the module was absent.
    on_new_rules(module, [](Job& job) {
        for (const Entity region : job.list(region_type)) job.post({}, search_region, region);
    });
}

}  // namespace strake::worldsim
