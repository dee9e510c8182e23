#include "adventure.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>

#include "modules.hpp"
#include "support/paths.hpp"

namespace gameplay {
namespace {
using client::MirroredEntity;

constexpr Millis step{250};
constexpr Millis longest_wait{300'000};
constexpr std::chrono::seconds patience{90};
}  // namespace

Adventure::Adventure()
    : game_({.config = support::source_path("config/demo.yaml"),
             .set = {"networking.flush_ms=0", "networking.message_burst=100000"},
             .data = folder_ / "data",
             .fake_network = false}) {
    client_.emplace(endpoint(), client::Options{.locate = [this] { return endpoint(); }});
    client_->on_progress([this] { was_dropped_ |= client_->state() > client::State::online; });
    await([&](client::Client::OnReply done) { client_->guest({}, std::move(done)); });
    pump_until([&] { return client_->gate() == players::Gate::ready; });
}

void Adventure::pump_until(const std::function<bool()>& condition) {
    const auto deadline = client::LocalClock::now() + patience;
    while (!condition()) {
        if (client::LocalClock::now() > deadline) throw std::runtime_error("the server is silent");
        client::pump(std::array{&*client_}, Millis{2});
    }
}

Value Adventure::await(const std::function<void(client::Client::OnReply)>& ask) {
    const auto reply = std::make_shared<std::optional<client::Reply>>();
    ask([reply](const client::Reply& given) { *reply = given; });
    pump_until([&] { return reply->has_value(); });
    if (const auto& failure = (*reply)->failure) refuse(failure->code, failure->message);
    return (*reply)->result;
}

Value Adventure::call(const Name& operation, std::initializer_list<View> args) {
    return await([&](auto done) { client_->call(operation, args, std::move(done)); });
}

std::string Adventure::differences() {
    return to_json(await([&](auto done) { client_->compare_view(std::move(done)); }));
}

Millis Adventure::now() {
    return game_.run([](Job& job) { return job.now(); });
}

void Adventure::wait(Millis time) {
    game_.advance(time);
    // A reply follows all that was sent before it.
    call("content.packs");
    pump_until([&] { return client_->gate() == players::Gate::ready; });
}

void Adventure::wait_until(std::string_view what, const std::function<bool()>& condition) {
    for (Millis waited{0}; !condition(); waited += step) {
        if (waited > longest_wait) throw std::runtime_error(cat("waited in vain for ", what));
        wait(step);
    }
}

std::int64_t Adventure::count(std::string_view proto) const {
    std::int64_t total = 0;
    for (const MirroredEntity* item : mirror().children(self().id)) {
        if (item->proto == proto) total += item->get(items::stack);
    }
    return total;
}

Id Adventure::nearest(std::string_view proto) {
    const Millis time = now();
    const Cell here = self().cell_at(time).value();
    std::pair<std::int64_t, Id> best{std::numeric_limits<std::int64_t>::max(), 0};
    for (const auto& [id, entity] : mirror().entities()) {
        const bool is_at_hand = entity.holder == self().id || entity.holder == self().holder;
        if (entity.proto != proto || !is_at_hand) continue;
        if (entity.get(critters::condition) == critters::Condition::dead) continue;
        const Cell there = entity.cell_at(time).value_or(here);
        best = std::min(best, {distance(Geometry::square, here, there), id});
    }
    return best.second;
}

void Adventure::walk_to(Cell cell) {
    if (!call(critters::walk.name, {to_value(cell)}).as_bool()) {
        throw std::runtime_error(cat("there is no way to ", to_text(cell)));
    }
    wait_until("the end of a walk", [&] { return !self().get(critters::plan); });
}

bool Adventure::close_in_on(Id entity) {
    // The way there may lead out of sight of it.
    const MirroredEntity* seen = mirror().find(entity);
    if (seen == nullptr) return true;
    const Millis time = now();
    const Cell here = self().cell_at(time).value();
    const Cell there = seen->cell_at(time).value();
    if (distance(Geometry::square, here, there) <= 1) return false;
    std::vector<Cell> beside = cells_within(Geometry::square, there, 1);
    std::erase(beside, there);
    std::ranges::stable_sort(beside, {}, [&](Cell cell) {
        return std::abs(cell.x - here.x) + std::abs(cell.y - here.y);
    });
    for (const Cell cell : beside) {
        if (call(critters::walk.name, {to_value(cell)}).as_bool()) break;
    }
    return true;
}

Id Adventure::visit(std::string_view proto, Cell lookout) {
    if (nearest(proto) == 0) walk_to(lookout);
    const Id found = nearest(proto);
    if (found == 0) throw std::runtime_error(cat("no ", proto, " is in sight"));
    // A wall may hide it on the way.
    wait_until(proto, [&] { return mirror().find(found) != nullptr && !close_in_on(found); });
    wait_until("the end of a walk", [&] { return !self().get(critters::plan); });
    return found;
}

void Adventure::swap_gameplay() {
    for (const std::string_view name : modules) game_.reload(name);
    game_.reload("scripting");
    game_.reload("content");
}

void Adventure::restart() {
    const bool before = was_dropped_;
    game_.restart();
    pump_until([&] { return client_->state() == client::State::resuming; });
    pump_until([&] {
        return client_->state() == client::State::online && client_->gate() == players::Gate::ready;
    });
    was_dropped_ = before;
}

}  // namespace gameplay
