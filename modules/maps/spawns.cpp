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

/// The newest of them, which a hook has just made or added to.
Entity made_from(const std::vector<Entity>& candidates, const std::string& proto) {
    for (auto one = candidates.rbegin(); one != candidates.rend(); ++one) {
        if (one->proto() == Name{proto}) return *one;
    }
    refuse("unknown_prototype", "no module has such a prototype to put there");
}

class Sower {
public:
    Sower(Job& job, Entity map) : job_(job), map_(map) {}

    std::vector<std::string> sow_all(const Seed& seed) {
        const std::optional<Area> area = area_of(seed);
        for (std::int64_t made = 0; made < seed.count.value_or(1); ++made) {
            const Entity entity = put(seed, area);
            if (seed.facing) job_.raise(turning, entity, *seed.facing);
            furnish(entity, seed);
            if (seed.values.size() != 0) job_.call(refresh, entity);
            job_.raise(spawned, entity);
        }
        return {warnings_.begin(), warnings_.end()};
    }

private:
    Entity put(const Seed& seed, std::optional<Area> area) {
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

    Entity put_at(const Seed& seed, Cell at) {
        job_.raise(spawning, map_, seed.proto, at, seed.amount);
        return made_from(job_.call(near, map_, at, 0), seed.proto);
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
        for (const Seed& inner : seed.held) {
            try {
                job_.raise(stocking, entity, inner.proto, inner.amount.value_or(1), inner.slot);
                furnish(made_from(entity.children(), inner.proto), inner);
            } catch (const Refusal& cause) {
                warnings_.insert(inert(inner, cause.what()));
            }
        }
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
    // Those that may go anywhere then avoid the cells that the others need.
    std::ranges::stable_partition(seeds, [](const Seed& seed) { return seed.at.has_value(); });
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
