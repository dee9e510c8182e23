#include "workshop.hpp"

#include <algorithm>

#include <strake/api/critters/standing.hpp>
#include <strake/api/items/spending.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/reach.hpp>
#include <strake/api/research.hpp>

namespace strake::crafting {
namespace {

/// A map file's own value wins over the prototype's.
std::vector<std::string> tags_of(const Job& job, const maps::Static& item) {
    const View own = item.values[items::tags.name.view()];
    std::vector<std::string> found;
    if (own.kind() == Kind::text) {
        found.emplace_back(own.as_text());
    } else if (own.kind() == Kind::list) {
        for (const View tag : own.items()) {
            if (tag.kind() == Kind::text) found.emplace_back(tag.as_text());
        }
    } else if (!item.proto.empty() && content::has_prototype(job, items::type, item.proto)) {
        found = job.prototype(items::type, item.proto).get(items::tags);
    }
    return found;
}

/// Whether a line of at most `cells` steps leads to a cell of it, past nothing closed to walking.
bool reaches(const Job& job, Entity map, Cell from, const maps::Static& item, std::int32_t cells) {
    return std::ranges::any_of(item.cells, [&](Cell to) {
        if (to == from) return true;
        if (std::abs(to.x - from.x) > cells || std::abs(to.y - from.y) > cells) return false;
        const maps::Line line = job.call(maps::trace, map, from, to, closed_to_walking);
        const std::int64_t steps = std::ssize(line.cells) + (line.stopped_at ? 1 : 0);
        return line.stopped_at.value_or(to) == to && steps <= cells;
    });
}

}  // namespace

Workshop::Workshop(Job& job, Entity actor) : job_(job), actor_(actor) {
    for (const Entity item : actor.children(items::type)) {
        if (item.destroying()) continue;
        for (std::string& tag : item.get(items::tags)) tools_.insert(std::move(tag));
    }
}

std::vector<Obstacle> Workshop::gates(const Prototype& recipe) const {
    std::vector<Obstacle> found;
    const std::string side = actor_.get(critters::faction);
    const std::vector<std::string> sides = recipe.get(factions);
    if (!sides.empty() && std::ranges::count(sides, side) == 0) {
        found.push_back({"wrong_faction", cat("that is made only by: ", join(sides, ", "))});
    }
    if (!job_.host().has(research::knows.name)) return found;
    if (const std::int64_t earliest = recipe.get(era);
        earliest > 0 && job_.call(research::era, std::string_view{side}) < earliest) {
        found.push_back(
            {"too_early", cat("that cannot be made before era ", earliest), cat(earliest)});
    }
    for (const content::Reference& node : recipe.get(nodes)) {
        if (!job_.call(research::knows, side, node.name)) {
            found.push_back(
                {"not_researched", cat("that takes knowledge of '", node.name, "'"), node.name});
        }
    }
    return found;
}

std::vector<Obstacle> Workshop::lacks(const Prototype& recipe, const Amounts& cost,
                                      std::int64_t count) {
    std::vector<Obstacle> found;
    for (const std::string& tag : recipe.get(tools)) {
        if (tools_.contains(tag)) continue;
        found.push_back({"needs_tool", cat("that takes a tool of the kind '", tag, "'"), tag});
    }
    for (const std::string& tag : recipe.get(stations)) {
        if (stations_within(recipe.get(reach)).contains(tag)) continue;
        found.push_back(
            {"needs_station", cat("that is made at a station of the kind '", tag, "'"), tag});
    }
    for (const auto& [proto, amount] : cost) {
        const std::int64_t there = held(proto);
        if (there >= amount * count) continue;
        found.push_back(
            {"not_enough",
             cat("that takes ", amount * count, " of '", proto, "', and you can spend ", there),
             proto});
    }
    return found;
}

std::int64_t Workshop::held(const std::string& proto) {
    const auto [entry, is_new] = held_.try_emplace(proto);
    if (is_new) entry->second = items::count_spendable(actor_, proto);
    return entry->second;
}

const Workshop::Tags& Workshop::stations_within(std::int32_t cells) {
    const auto [entry, is_new] = stations_.try_emplace(cells);
    Tags& found = entry->second;
    const std::optional<Entity> map = actor_.holder();
    const std::optional<Cell> at = actor_.get(maps::cell);
    if (!is_new || !map || !at) return found;
    const std::int32_t radius = cells + actor_.get(maps::body);
    for (const Entity thing : job_.call(maps::near, *map, *at, radius)) {
        if (!thing.is(items::type) || !maps::notices(actor_, thing)) continue;
        const std::vector<std::string> tags = thing.get(items::tags);
        if (!tags.empty() && maps::is_within_reach(job_, actor_, thing, cells)) {
            found.insert(tags.begin(), tags.end());
        }
    }
    for (const maps::Static& item : job_.call(maps::statics, *map, at, radius)) {
        const std::vector<std::string> tags = tags_of(job_, item);
        if (!tags.empty() && reaches(job_, *map, *at, item, radius)) {
            found.insert(tags.begin(), tags.end());
        }
    }
    return found;
}

}  // namespace strake::crafting
