#include "spawns.hpp"

#include <algorithm>
#include <set>

#include <strake/types.hpp>

#include "placement.hpp"

namespace strake::maps {
namespace {

constexpr std::int64_t max_spawn_count = 10'000;
constexpr std::size_t max_warnings = 20;
/// A free cell is chosen before the size of the body is known.
constexpr int max_cells_tried = 16;

/// A job may run again, so what it has to say is logged by a job that follows its commit.
constexpr Operation<void(std::vector<std::string>)> log_warnings{"maps.log_warnings"};
/// An operation, so that a spawn that fails is undone as a whole. Takes a Seed; returns warnings.
constexpr Operation<std::vector<std::string>(Entity, View)> sow{"maps.sow"};

std::vector<Entity> of_proto(std::vector<Entity> all, const std::string& proto) {
    std::erase_if(all, [wanted = Name{proto}](Entity one) { return one.proto() != wanted; });
    return all;
}

/// Those of the prototype that `make` adds to what `list` gives: none if it adds to a stack.
template <class List, class Make>
std::vector<Entity> made_by(const std::string& proto, List list, Make make) {
    std::vector<Entity> before = of_proto(list(), proto);
    std::ranges::sort(before);
    make();
    std::vector<Entity> after = of_proto(list(), proto);
    if (after.empty()) refuse("unknown_prototype", "no module has such a prototype to put there");
    std::erase_if(after, [&](Entity one) { return std::ranges::binary_search(before, one); });
    return after;
}

/// Such spawns are made first, or they would join the plain stacks in their place.
bool is_furnished(const Seed& seed) {
    return seed.values.size() != 0 || !seed.held.empty();
}

/// The freer a spawn is, the later it is made, so that it avoids the cells that the others need.
std::pair<int, bool> turn_of(const Seed& seed) {
    if (!seed.at) return {2, !is_furnished(seed)};
    return {seed.to.value_or(*seed.at) == *seed.at ? 0 : 1, !is_furnished(seed)};
}

class Sower {
public:
    Sower(Job& job, Entity map) : job_(job), map_(map) {}

    std::vector<std::string> sow_all(const Seed& seed) {
        const std::optional<Area> area = area_of(seed);
        for (std::int64_t done = 0; done < seed.count.value_or(1); ++done) {
            const std::vector<Entity> made = put(seed, area);
            if (made.empty()) note_merged(seed);
            for (const Entity entity : made) {
                if (seed.facing) job_.raise(turning, entity, *seed.facing);
                furnish(entity, seed);
                if (seed.values.size() != 0) job_.call(refresh, entity);
                job_.raise(spawned, entity);
            }
        }
        return {warnings_.begin(), warnings_.end()};
    }

private:
    std::vector<Entity> put(const Seed& seed, std::optional<Area> area) {
        if (area && area->first == area->last) return put_at(seed, area->first);
        for (int tried = 1;; ++tried) {
            const auto at = find_free_cell(job_, Instance::of(job_, map_), 0, {}, area);
            if (!at) refuse("blocked", "none of its cells is open");
            try {
                return put_at(seed, *at);
            } catch (const Refusal& cause) {
                if (cause.code() != "blocked" || tried == max_cells_tried) throw;
            }
        }
    }

    std::vector<Entity> put_at(const Seed& seed, Cell at) {
        return made_by(
            seed.proto, [&] { return job_.call(near, map_, at, 0); },
            [&] { job_.raise(spawning, map_, seed.proto, at, seed.amount); });
    }

    void furnish(Entity entity, const Seed& seed) {
        for (const auto [name, value] : seed.values.entries()) {
            try {
                give_value(entity, name.as_text(), value);
            } catch (const Refusal& cause) {
                warnings_.insert(cat(seed.place, ": the value '", name.as_text(), "' of '",
                                     seed.proto, "' is ignored: ", cause.what()));
            }
        }
        for (const bool furnished : {true, false}) {
            for (const Seed& inner : seed.held) {
                if (is_furnished(inner) == furnished) stock(entity, inner);
            }
        }
    }

    void stock(Entity holder, const Seed& seed) {
        try {
            const std::vector<Entity> made = made_by(
                seed.proto, [&] { return holder.children(); },
                [&] {
                    job_.raise(stocking, holder, seed.proto, seed.amount.value_or(1), seed.slot);
                });
            if (made.empty()) note_merged(seed);
            for (const Entity entity : made) furnish(entity, seed);
        } catch (const Refusal& cause) {
            warnings_.insert(inert(seed, cause.what()));
        }
    }

    void note_merged(const Seed& seed) {
        if (!is_furnished(seed)) return;
        warnings_.insert(cat(seed.place, ": the spawn of '", seed.proto,
                             "' joined a stack that was there, and its values are ignored"));
    }

    void give_value(Entity entity, std::string_view name, View value) const {
        const PropertyInfo property = job_.declaration(name);
        if (!property.loader.empty()) refuse("forbidden", "a map file cannot set it");
        check_value(property, value);
        entity.set(Name{name}, value);
    }

    Job& job_;
    Entity map_;
    std::set<std::string> warnings_;
};

}  // namespace

std::vector<Seed> seeds_of(const std::vector<Spawn>& written, const Layout& layout,
                           std::string_view source) {
    std::vector<Seed> drawn = layout.read_seeds();
    std::vector<Seed> all;
    all.reserve(written.size() + drawn.size());
    for (const Spawn& one : written) {
        all.push_back({.proto = one.proto.name,
                       .count = one.count,
                       .amount = one.amount,
                       .at = one.at,
                       .to = one.to,
                       .place = std::string{source}});
    }
    std::ranges::move(drawn, std::back_inserter(all));
    return all;
}

std::optional<Area> area_of(const Seed& seed) {
    const std::int64_t count = seed.count.value_or(1);
    if (count < 0 || count > max_spawn_count) {
        refuse("bad_spawn", "its count of ", count, " is not from 0 to ", max_spawn_count);
    }
    if (seed.at) return Area::between(*seed.at, seed.to.value_or(*seed.at));
    if (seed.to) refuse("bad_spawn", "it has 'to' but no 'at'");
    return std::nullopt;
}

std::string inert(const Seed& seed, std::string_view why) {
    return cat(seed.place, ": the spawn of '", seed.proto, "'",
               seed.at ? " at " + to_text(*seed.at) : "", " is inert: ", why);
}

void populate(Job& job, Entity map) {
    std::vector<Seed> seeds =
        seeds_of(map.get(spawns), Instance::of(job, map).layout(), map.proto().view());
    std::ranges::stable_sort(seeds, {}, turn_of);
    std::vector<std::string> warnings;
    map.set(populating, true);
    for (const Seed& seed : seeds) {
        try {
            std::ranges::move(job.call(sow, map, Codec<Seed>::encode(seed, job.scratch())),
                              std::back_inserter(warnings));
        } catch (const Refusal& cause) {
            warnings.push_back(inert(seed, cause.what()));
        }
    }
    map.reset(populating);
    warn_later(job, std::move(warnings));
}

void warn_later(Job& job, std::vector<std::string> lines) {
    if (lines.empty()) return;
    if (const std::size_t count = lines.size(); count > max_warnings) {
        lines.resize(max_warnings);
        lines.push_back(cat("and ", count - max_warnings, " more warnings about that map"));
    }
    for (std::string& line : lines) line = printable(line);
    job.post({}, log_warnings, lines);
}

void provide_spawns(Module& module) {
    module.declare(type, spawns);
    module.declare(spawning);
    module.declare(stocking);
    module.declare(spawned);
    module.declare(turning);
    module.provide(sow, [](Job& job, Entity map, View seed) {
        return Sower{job, map}.sow_all(decode<Seed>(seed));
    });
    module.provide(log_warnings, [](Job& job, const std::vector<std::string>& lines) {
        for (const std::string& line : lines) job.host().warn(line);
    });
}

}  // namespace strake::maps
