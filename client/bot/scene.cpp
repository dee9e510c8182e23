#include "scene.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/items/tools.hpp>

namespace strake::bot {
namespace {
constexpr int stroll_radius = 8;
constexpr int max_cell_guesses = 16;
}  // namespace

Move walk_to(Cell to, Millis patience) {
    return {critters::walk.name, Value::list({to_value(to)}), {}, patience};
}

client::Client::OnReply counting(std::int64_t& successes) {
    return [&successes](const client::Reply& reply) { successes += reply.failure ? 0 : 1; };
}

Things Scene::carried() const {
    Things things = mirror_.children(self().id);
    std::erase_if(things, [](const MirroredEntity* thing) { return !thing->is(items::type); });
    return things;
}

Things Scene::around() const {
    Things things = mirror_.children(map().id);
    std::erase(things, &self());
    return things;
}

Things Scene::loose_items() const {
    Things things = around();
    std::erase_if(things, [](const MirroredEntity* thing) {
        return !thing->is(items::type) || thing->get(items::fixed);
    });
    return things;
}

const MirroredEntity* Scene::in_hand() const {
    const Things things = carried();
    const auto found = std::ranges::find(things, items::hand, &MirroredEntity::slot);
    return found != things.end() ? *found : nullptr;
}

const MirroredEntity* Scene::nearest(const Things& some) const {
    const auto found = std::ranges::min_element(
        some, {}, [this](const MirroredEntity* thing) { return steps_to(*thing); });
    return found != some.end() ? *found : nullptr;
}

const MirroredEntity* Scene::any_of(const Things& some) {
    return some.at(static_cast<std::size_t>(random(0, static_cast<int>(some.size()) - 1)));
}

std::int64_t Scene::steps_to(const MirroredEntity& thing) const {
    return grid_.distance(here_, cell_of(thing));
}

int Scene::random(int low, int high) {
    return std::uniform_int_distribution<int>{low, high}(random_);
}

bool Scene::can_reach(Cell cell) const {
    return grid_.is_open(cell) && grid_.region(cell) == grid_.region(here_);
}

Move Scene::stroll() {
    for (int guess = 0; guess < max_cell_guesses; ++guess) {
        const Cell cell{here_.x + random(-stroll_radius, stroll_radius),
                        here_.y + random(-stroll_radius, stroll_radius)};
        if (can_reach(cell)) return walk_to(cell);
    }
    return walk_to(here_);
}

Move Scene::approach(const MirroredEntity& thing, Millis patience) {
    const Cell at = cell_of(thing);
    std::vector<Cell> beside = cells_within(grid_.geometry(), at, 1);
    std::erase_if(beside, [&](Cell cell) { return cell == at || !can_reach(cell); });
    if (beside.empty()) return stroll();
    // An entity may close the nearest cell, so now and then it tries another.
    std::ranges::shuffle(beside, random_);
    const auto closest = std::ranges::min_element(
        beside, {}, [&](Cell cell) { return grid_.distance(here_, cell); });
    return walk_to(random(0, 4) == 0 ? beside.front() : *closest, patience);
}

std::optional<Move> Scene::leave() const {
    std::optional<Cell> best;
    const auto consider = [&](Cell cell) {
        if (cell == here_ || !can_reach(cell)) return;
        if (!best || grid_.distance(here_, cell) < grid_.distance(here_, *best)) best = cell;
    };
    for (std::int32_t x = 0; x < grid_.width(); ++x) {
        consider({x, 0});
        consider({x, grid_.height() - 1});
    }
    for (std::int32_t y = 0; y < grid_.height(); ++y) {
        consider({0, y});
        consider({grid_.width() - 1, y});
    }
    return best ? std::optional{walk_to(*best)} : std::nullopt;
}

}  // namespace strake::bot
