#include "hunter.hpp"

#include <strake/api/ai.hpp>
#include <strake/api/combat.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/players.hpp>

namespace strake::bot {
namespace {

using critters::Condition;

/// Prey moves, so a chase is planned anew this often.
constexpr Millis chase_interval{400};
constexpr std::int64_t threat_distance = 3;
constexpr std::int64_t loot_distance = 3;
constexpr int looting_moves = 6;

/// The one that hits hardest and is not used up. Null if it carries none.
const MirroredEntity* best_weapon(const Scene& scene) {
    const MirroredEntity* best = nullptr;
    for (const MirroredEntity* item : scene.carried()) {
        if (item->get(combat::ammo) || item->get(combat::thrown)) continue;
        if (item->get(combat::damage) > (best != nullptr ? best->get(combat::damage) : 0)) {
            best = item;
        }
    }
    return best;
}

/// What helps if it is down to half its health or food. Null if it is not, or has nothing.
const MirroredEntity* remedy(const Scene& scene) {
    const MirroredEntity& self = scene.self();
    const std::int64_t most_food = self.get(combat::max_food);
    const bool is_hurt = 2 * combat::health_of(self, scene.now()) < self.get(combat::max_health);
    const bool is_hungry = 2 * combat::level_of(self.get(combat::food), most_food, scene.now()) <
                           static_cast<double>(most_food);
    for (const MirroredEntity* item : scene.carried()) {
        if (is_hurt && item->get(combat::heals) > 0) return item;
        if (is_hungry && item->get(combat::feeds) > 0) return item;
    }
    return nullptr;
}

}  // namespace

void Hunter::hear(const client::ViewEvent& event, const client::Mirror& mirror) {
    const MirroredEntity* self = mirror.self();
    const bool is_death =
        event.kind == client::ViewEvent::Kind::happened && event.name == combat::killed.name.view();
    if (!is_death || self == nullptr) return;
    if (event.id == self->id) {
        ++tally_.deaths;
    } else if (event.value["killer"] == View{self->id}) {
        ++tally_.kills;
        looting_ = looting_moves;
    }
}

Things Hunter::prey_in(const Scene& scene) const {
    if (scene.map().get(combat::safe)) return {};
    const std::string own = scene.self().get(critters::faction);
    const bool spares_players = !scene.map().get(combat::pvp);
    Things prey = scene.around();
    std::erase_if(prey, [&](const MirroredEntity* other) {
        return !other->is(critters::type) || (spares_players && other->get(players::is_player)) ||
               other->get(combat::max_health) == 0 ||
               other->get(critters::condition) == Condition::dead ||
               (!own.empty() && other->get(critters::faction) == own) ||
               shunned_.contains(other->id);
    });
    return prey;
}

Move Hunter::or_shun(Move move, Id entity) {
    move.then = [this, entity](const client::Reply& reply) {
        if (reply.failure) shunned_.insert(entity);
    };
    return move;
}

Move Hunter::attack(Scene& scene, const MirroredEntity& prey) {
    const MirroredEntity* weapon = best_weapon(scene);
    if (weapon != nullptr && weapon != scene.in_hand() && !shunned_.contains(weapon->id)) {
        return or_shun({items::equip.name, Value::list({weapon->id, items::hand})}, weapon->id);
    }
    const std::int64_t range = (weapon != nullptr ? *weapon : scene.self()).get(combat::range);
    if (std::exchange(must_close_in_, false) || scene.steps_to(prey) > range) {
        return scene.approach(prey, chase_interval);
    }
    const auto learn = [this, id = prey.id](const client::Reply& reply) {
        if (!reply.failure) return;
        const std::string& code = reply.failure->code;
        must_close_in_ = code == "too_far" || code == "no_line";
        const bool will_pass = must_close_in_ || code == "too_soon" || code == "too_tired" ||
                               code == "already_dead" || code == "unable" || code == "unseen";
        if (!will_pass) shunned_.insert(id);
    };
    return {combat::attack.name, Value::list({prey.id}), learn};
}

std::optional<Move> Hunter::defend(Scene& scene) {
    if (std::exchange(map_, scene.map().id) != scene.map().id) shunned_.clear();
    Things threats = prey_in(scene);
    std::erase_if(threats, [&](const MirroredEntity* other) {
        return other->get(ai::stance) != ai::Stance::attack ||
               scene.steps_to(*other) > threat_distance;
    });
    if (threats.empty()) return std::nullopt;
    return attack(scene, *scene.nearest(threats));
}

std::optional<Move> Hunter::loot(Scene& scene) {
    if (!spoils_.empty()) {
        const Id item = spoils_.back();
        spoils_.pop_back();
        return pick_up(item);
    }
    if (looting_ == 0) return std::nullopt;
    --looting_;
    Things lying = scene.around();
    std::erase_if(lying, [&](const MirroredEntity* item) {
        return !item->is(items::type) || shunned_.contains(item->id) ||
               (item->get(items::fixed) && !item->get(items::container));
    });
    const MirroredEntity* item = scene.nearest(lying);
    if (item == nullptr || scene.steps_to(*item) > loot_distance) return std::nullopt;
    if (scene.steps_to(*item) > items::reach) return scene.approach(*item);
    if (!item->get(items::fixed)) return pick_up(item->id);
    shunned_.insert(item->id);
    const auto note = [this](const client::Reply& reply) {
        if (reply.failure) return;
        for (const auto& found : decode<std::vector<items::Listed>>(reply.result)) {
            spoils_.push_back(found.item.id());
        }
    };
    return Move{items::look.name, Value::list({item->id}), note};
}

Move Hunter::pick_up(Id item) {
    return {items::pick_up.name, Value::list({item}), counting(tally_.picked_up)};
}

std::optional<Move> Hunter::hunt(Scene& scene, bool bare_handed) {
    if (scene.self().get(combat::max_health) == 0) return std::nullopt;
    if (const MirroredEntity* item = remedy(scene); item && !shunned_.contains(item->id)) {
        return or_shun({combat::consume.name, Value::list({item->id})}, item->id);
    }
    if (auto move = loot(scene)) return move;
    if (!bare_handed && best_weapon(scene) == nullptr) return std::nullopt;
    if (scene.map().get(combat::safe)) return scene.leave();
    Things prey = prey_in(scene);
    // What runs away is not worth a chase.
    std::erase_if(prey, [&](const MirroredEntity* other) {
        return other->get(critters::speed) > scene.self().get(critters::speed) &&
               other->get(ai::stance) == ai::Stance::alert;
    });
    if (prey.empty()) return scene.random(0, 1) == 0 ? std::optional{scene.stroll()} : std::nullopt;
    return attack(scene, *scene.nearest(prey));
}

}  // namespace strake::bot
