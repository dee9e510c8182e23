#include "maker.hpp"

#include <algorithm>

#include <strake/api/actions/gathering.hpp>
#include <strake/api/items/tools.hpp>

namespace strake::bot {
namespace {

constexpr int attempts_before_hunting = 10;
/// Walks towards one source, before it gives that up.
constexpr int max_steps = 4;
/// In cells: how much further it goes for what it wants than for the unknown, and for the unknown
/// than for the rest.
constexpr std::int64_t detour = 12;

/// Null if it carries none.
const MirroredEntity* tool_for(const Scene& scene, const std::string& tag) {
    for (const MirroredEntity* item : scene.carried()) {
        if (std::ranges::count(item->get(items::tags), tag) > 0) return item;
    }
    return nullptr;
}

bool has_something_left(const MirroredEntity& thing) {
    const std::int64_t charges = thing.get(actions::charges);
    return !thing.get(actions::offers).empty() &&
           (charges == 0 || thing.get(actions::spent) < charges);
}

std::int64_t lacking(const crafting::Listed& recipe, const std::string& input) {
    const auto held = recipe.held.find(input);
    const std::int64_t have = held != recipe.held.end() ? held->second : 0;
    return std::max<std::int64_t>(recipe.inputs.at(input) - have, 0);
}

}  // namespace

void Maker::hear(const client::ViewEvent& event, const client::Mirror& mirror) {
    const MirroredEntity* item = event.entity;
    if (item == nullptr || mirror.self() == nullptr || item->holder != mirror.self()->id) return;
    recipes_are_stale_ = true;
    const bool has_grown =
        event.kind == client::ViewEvent::Kind::appeared || event.changes(items::stack);
    if (has_grown && work_ && !work_->is_crafting) {
        lore_.sources[work_->name].yields.insert(item->proto);
    }
}

client::Client::OnReply Maker::noting(bool is_crafting, std::string name) {
    return [this, is_crafting, name = std::move(name)](const client::Reply& reply) {
        if (!reply.failure) work_ = Work{is_crafting, name, decode<Millis>(reply.result)};
        if (reply.failure && !is_crafting) shunned_.insert(std::exchange(source_, 0));
    };
}

bool Maker::is_busy(const Scene& scene) {
    if (scene.self().get(actions::progress)) return true;
    const std::optional<Work> work = std::exchange(work_, std::nullopt);
    if (!work) return false;
    // Without the module `actions`, crafting is done at once.
    const bool is_timed = scene.mirror().properties().entries().contains("actions.outcome");
    const std::optional<actions::Outcome> outcome = scene.self().get(actions::outcome);
    const bool is_done =
        outcome && outcome->why == actions::Ending::done && outcome->at >= work->end;
    if (is_timed && !is_done) return false;
    if (work->is_crafting) {
        ++tally_.crafted;
        made_.insert(work->name);
    } else {
        ++tally_.gathered;
        ++attempts_;
        source_ = 0;
        shunned_.clear();
    }
    return false;
}

bool Maker::has_done_enough() const {
    return attempts_ >= attempts_before_hunting;
}

std::optional<Move> Maker::craft(Scene& scene) {
    if (std::exchange(recipes_are_stale_, false)) {
        const auto keep = [this](const client::Reply& reply) {
            recipes_.clear();
            if (!reply.failure) recipes_ = decode<std::vector<crafting::Listed>>(reply.result);
        };
        return Move{.operation = crafting::recipes.name, .then = keep, .optional = true};
    }
    for (const crafting::Listed& recipe : std::as_const(recipes_)) {
        // Making the same again would use up what a new thing needs, until there is plenty.
        const bool is_wanted =
            !made_.contains(recipe.recipe) || (recipe.possible > 2 && scene.random(0, 1) == 0);
        if (recipe.possible == 0 || !is_wanted) continue;
        recipes_are_stale_ = true;
        return Move{crafting::craft.name, Value::list({recipe.recipe}),
                    noting(true, recipe.recipe)};
    }
    return std::nullopt;
}

/// What the new recipe that is closest to being possible lacks.
std::set<std::string> Maker::wanted_items() const {
    std::set<std::string> best;
    std::int64_t fewest = 0;
    for (const crafting::Listed& recipe : recipes_) {
        const bool lacks_only_inputs = std::ranges::all_of(
            recipe.obstacles, [](const auto& obstacle) { return obstacle.code == "not_enough"; });
        if (made_.contains(recipe.recipe) || !lacks_only_inputs) continue;
        std::set<std::string> wanted;
        std::int64_t total = 0;
        for (const auto& entry : recipe.inputs) {
            const std::int64_t count = lacking(recipe, entry.first);
            if (count > 0) wanted.insert(entry.first);
            total += count;
        }
        if (total == 0 || (fewest != 0 && total > fewest)) continue;
        if (total != fewest) best.clear();
        best.merge(wanted);
        fewest = total;
    }
    return best;
}

const MirroredEntity* Maker::choose_source(Scene& scene) const {
    const std::set<std::string> wanted = wanted_items();
    const auto is_wanted = [&](const std::string& proto) { return wanted.contains(proto); };
    const MirroredEntity* best = nullptr;
    std::int64_t lowest = 0;
    for (const MirroredEntity* thing : scene.around()) {
        if (!has_something_left(*thing) || shunned_.contains(thing->id)) continue;
        // Chance spreads a crowd over the sources.
        std::int64_t cost = scene.steps_to(*thing) + scene.random(0, 3) + detour;
        if (const auto known = lore_.sources.find(thing->proto); known != lore_.sources.end()) {
            const auto& [tool, yields] = known->second;
            if (!tool.empty() && tool_for(scene, tool) == nullptr) continue;
            if (!yields.empty()) cost += std::ranges::any_of(yields, is_wanted) ? -detour : detour;
        }
        if (best != nullptr && cost >= lowest) continue;
        best = thing;
        lowest = cost;
    }
    return best;
}

std::optional<Move> Maker::gather(Scene& scene) {
    const MirroredEntity* source = scene.mirror().find(source_);
    if (source == nullptr || !has_something_left(*source) || shunned_.contains(source_)) {
        source = choose_source(scene);
        steps_ = 0;
    }
    if (source == nullptr) {
        ++attempts_;
        shunned_.clear();
        return std::nullopt;
    }
    source_ = source->id;
    const auto known = lore_.sources.find(source->proto);
    if (known == lore_.sources.end()) {
        const auto learn = [this, proto = source->proto](const client::Reply& reply) {
            source_ = 0;
            if (reply.failure || reply.result.size() == 0) return;
            lore_.sources[proto].tool = decode<actions::Offer>(reply.result.at(0)).tool;
        };
        return Move{actions::offered.name, Value::list({source->id}), learn};
    }
    if (scene.steps_to(*source) > source->get(actions::reach)) {
        if (++steps_ > max_steps) shunned_.insert(source_);
        return scene.approach(*source);
    }
    const MirroredEntity* tool = tool_for(scene, known->second.tool);
    if (tool != nullptr && tool->slot != items::hand && ++steps_ <= 2 * max_steps) {
        return Move{items::equip.name, Value::list({tool->id, items::hand})};
    }
    return Move{actions::gather.name, Value::list({source->id}), noting(false, source->proto)};
}

}  // namespace strake::bot
