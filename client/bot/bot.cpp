#include "bot.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/api/rounds.hpp>

namespace strake::bot {
namespace {

using client::LocalClock;
using client::Reply;

constexpr int min_rest_ms = 100;
constexpr int max_rest_ms = 500;
constexpr int max_comparison_gap_ms = 6000;
/// How far the estimate of game time may lag.
constexpr Millis clock_tolerance{1000};

bool crosses_a_wall(const WalkPlan& plan, const Grid& grid) {
    for (WalkCursor at{plan}; !at.at_end(); at = at.next()) {
        if (!grid.can_step(at.cell(), at.next().cell())) return true;
    }
    return false;
}

}  // namespace

Bot::Bot(std::vector<wire::Endpoint> servers, Habits habits, Tally& tally, Atlas& atlas, Lore& lore,
         std::uint32_t seed)
    : habits_(habits),
      tally_(tally),
      atlas_(atlas),
      random_(seed),
      maker_(tally, lore),
      hunter_(tally),
      visit_(std::move(servers), tally, [this](client::Client& fresh) { set_up(fresh); }) {
    next_comparison_ = LocalClock::now() + Millis{random(0, max_comparison_gap_ms)};
    plan_interruption();
}

void Bot::set_up(client::Client& fresh) {
    fresh.on_update([this](View) { ++tally_.updates; });
    fresh.on_event([this](const client::ViewEvent& event) { on_event(event); });
}

bool Bot::was_unreachable() const {
    const client::Client& own = visit_.client();
    return !own.welcomed() && (!own.failure() || own.failure()->code == "unreachable");
}

void Bot::think(LocalClock::time_point now) {
    visit_.tend();
    if (visit_.stage() != Visit::Stage::present) return;
    const bool is_idle = !awaits_reply_ && !awaits_terrain_ && comparisons_awaited_ == 0;
    if (stage_ == Stage::to_finish) {
        stage_ = Stage::finishing;
        compare();
    } else if (stage_ == Stage::finishing) {
        if (comparisons_awaited_ == 0) visit_.end();
    } else if (habits_.churn > Millis{0} && now >= next_interruption_ && is_idle) {
        visit_.interrupt(random(0, 1) == 0, habits_.plays);
        ready_for_ = 0;
        plan_interruption();
    } else if (now >= next_comparison_ && comparisons_awaited_ == 0) {
        compare();
    } else if (now >= next_action_ && !awaits_reply_ && client().mirror().map() != nullptr) {
        act();
    }
}

void Bot::plan_interruption() {
    const auto mean = static_cast<int>(habits_.churn.count());
    next_interruption_ = LocalClock::now() + Millis{random(mean / 2, mean + (mean / 2))};
}

void Bot::finish() {
    stage_ = Stage::to_finish;
}

void Bot::give_up() {
    if (visit_.was_turned_away() && !is_done()) {
        tally_.complain("cannot log in: the server stays full");
    } else if (is_logging_in()) {
        tally_.complain("cannot log in: the server does not answer");
    } else if (!is_done()) {
        ++tally_.view_mismatches;
        tally_.complain("cannot compare views: the server does not answer");
    }
    visit_.end();
}

void Bot::on_event(const client::ViewEvent& event) {
    using Kind = client::ViewEvent::Kind;
    if (habits_.plays) {
        maker_.hear(event, client().mirror());
        hunter_.hear(event, client().mirror());
    }
    if (event.kind != Kind::appeared && event.kind != Kind::changed) return;
    if (event.entity->is(maps::type)) note_map(*event.entity);
    if (event.kind == Kind::appeared) inspect(*event.entity);
    if (event.changes(critters::plan)) check_walk(*event.entity);
}

void Bot::note_map(const MirroredEntity& map) {
    const Resource grid = map.get(maps::grid);
    if (map.id != map_) {
        confirm_suspects();
        terrain_since_ = {};
    } else if (grid != map_grid_) {
        suspects_.clear();
        terrain_since_ = client().clock().now() + clock_tolerance;
    } else {
        return;
    }
    map_ = map.id;
    map_grid_ = grid;
    grid_ = nullptr;
}

void Bot::inspect(const MirroredEntity& entity) {
    const bool is_other = entity.get(players::is_player) && &entity != client().mirror().self();
    if (is_other && !std::exchange(has_seen_another_, true)) ++tally_.others_seen;
    check_walk(entity);
}

void Bot::check_walk(const MirroredEntity& entity) {
    if (grid_ == nullptr) return;
    const auto plan = entity.get(critters::plan);
    if (!plan || plan->start < terrain_since_ || !crosses_a_wall(*plan, *grid_)) return;
    suspects_.push_back(cat("the walk of entity ", entity.id, " from ", to_text(plan->origin),
                            " to ", to_text(plan->destination()), " crosses a closed cell"));
}

void Bot::confirm_suspects() {
    for (const std::string& suspect : std::exchange(suspects_, {})) {
        ++tally_.wall_violations;
        tally_.complain(suspect);
    }
}

void Bot::compare() {
    ++comparisons_awaited_;
    next_comparison_ =
        LocalClock::now() + Millis{random(max_comparison_gap_ms / 2, max_comparison_gap_ms)};
    client().compare_view([this](const Reply& reply) {
        --comparisons_awaited_;
        if (client().state() != client::State::online || is_done()) return;
        ++tally_.comparisons;
        confirm_suspects();
        if (!reply.failure && reply.result.size() == 0) return;
        ++tally_.view_mismatches;
        if (reply.failure) tally_.complain("cannot compare views", *reply.failure);
        if (!reply.failure) tally_.complain(printable(reply.result.at(0).as_text()));
    });
}

void Bot::act() {
    const Millis now = client().clock().now();
    const auto here = client().mirror().self()->cell_at(now);
    if (grid_ == nullptr) fetch_terrain();
    if (grid_ == nullptr || !here) return;
    Scene scene{client().mirror(), *grid_, *here, now, random_};
    if (std::optional<Move> move = habits_.plays ? play(scene) : potter(scene)) {
        make(*move);
    } else {
        rest();
    }
}

Move Bot::potter(Scene& scene) {
    const Things carried = scene.carried();
    const Things lying = scene.loose_items();
    const MirroredEntity* nearest = scene.nearest(lying);
    const bool wants_item = nearest != nullptr && random(0, 1) == 0;
    if (wants_item && scene.steps_to(*nearest) <= items::reach) {
        return {items::pick_up.name, Value::list({nearest->id}), counting(tally_.picked_up)};
    }
    if (!carried.empty() && random(0, 2) == 0) {
        return {items::drop.name, Value::list({scene.any_of(carried)->id, 1}),
                counting(tally_.dropped)};
    }
    return wants_item ? walk_to(scene.cell_of(*scene.any_of(lying))) : scene.stroll();
}

std::optional<Move> Bot::sign_up(const Scene& scene) {
    const MirroredEntity* world = scene.mirror().world();
    const auto round = world != nullptr ? world->get(rounds::current) : std::nullopt;
    if (!round || round->persistent || std::exchange(ready_for_, round->number) == round->number) {
        return std::nullopt;
    }
    return Move{.operation = rounds::ready.name, .optional = true};
}

std::optional<Move> Bot::play(Scene& scene) {
    if (auto move = sign_up(scene)) return move;
    if (scene.self().get(critters::condition) != critters::Condition::alive) return std::nullopt;
    if (auto move = hunter_.defend(scene)) return move;
    if (maker_.is_busy(scene)) return std::nullopt;
    if (auto move = maker_.craft(scene)) return move;
    if (auto move = hunter_.hunt(scene, maker_.has_done_enough())) return move;
    if (auto move = maker_.gather(scene)) return move;
    return scene.stroll();
}

void Bot::fetch_terrain() {
    SharedTerrain& shared = atlas_.try_emplace(map_grid_.hash, map_grid_).first->second;
    grid_ = shared.terrain.grid();
    if (grid_ != nullptr) {
        for (const auto& entry : client().mirror().entities()) check_walk(entry.second);
        return;
    }
    if (std::exchange(shared.awaited, true)) return;
    awaits_terrain_ = true;
    client().call(maps::terrain.name, {shared.terrain.next_offset()},
                  [this, &shared](const Reply& reply) {
                      shared.awaited = awaits_terrain_ = false;
                      try {
                          if (succeeded(reply) &&
                              shared.terrain.add(decode<maps::TerrainChunk>(reply.result)))
                              return;
                      } catch (const Refusal& cause) {
                          tally_.complain(cat("the server sent bad terrain: ", cause.what()));
                      }
                      // Most likely the bot has been moved, or the terrain replaced; the mirror
                      // will tell.
                      rest();
                  });
}

void Bot::make(const Move& move) {
    awaits_reply_ = true;
    client().call_with(move.operation, move.args, [this, move](const Reply& reply) {
        awaits_reply_ = false;
        rest();
        const bool is_absent = reply.failure && reply.failure->code == "unknown_operation";
        const bool worked = !(is_absent && move.optional) && succeeded(reply);
        if (worked && move.operation == critters::walk.name && reply.result.as_bool()) {
            follow_walk(move.patience);
        }
        if (move.then) move.then(reply);
    });
}

void Bot::follow_walk(Millis patience) {
    ++tally_.walks;
    const MirroredEntity* self = client().mirror().self();
    if (const auto plan = self == nullptr ? std::nullopt : self->get(critters::plan)) {
        next_action_ += std::clamp(plan->end() - client().clock().now(), Millis{0}, patience);
    }
}

bool Bot::succeeded(const Reply& reply) {
    if (!reply.failure) return true;
    // Refusals are part of play: another bot may have been quicker.
    if (reply.failure->code == "fault" || reply.failure->code == "unknown_operation") {
        tally_.complain("a call failed", *reply.failure);
    }
    return false;
}

void Bot::rest() {
    next_action_ = LocalClock::now() + Millis{random(min_rest_ms, max_rest_ms)};
}

int Bot::random(int low, int high) {
    return std::uniform_int_distribution<int>{low, high}(random_);
}

}  // namespace strake::bot
