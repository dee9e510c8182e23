// Random operations on items, from outside and from within their own events.
#include <random>
#include <stdexcept>

#include <strake/api/maps.hpp>

#include "meddler.hpp"

namespace strake::meddler {
namespace {

/// Subscribers are quiet while it is 0.
constexpr Property<std::uint32_t> chaos_seed{"meddler.seed"};
/// How many more times subscribers may act in this job.
constexpr Property<int> chaos_budget{"meddler.budget"};
/// It is being destroyed on purpose, with what it holds.
constexpr Property<bool> doomed{"meddler.doomed"};

constexpr std::size_t crowded = 40;

void expect_more(Job& job, std::string_view proto, std::int64_t amount) {
    const std::string key{proto};
    job.world().set(expected, key, job.world().get(expected, key).value_or(0) + amount);
}

class Chaos {
public:
    Chaos(Job& job, std::uint64_t seed)
        : job_(job), random_(seed), holders_(job.world().get(holders)), items_(holders_) {
        for (std::size_t next = 0; next < items_.size(); ++next) {
            for (const Entity held : items_[next].children(items::type)) items_.push_back(held);
        }
        items_.erase(items_.begin(), items_.begin() + std::ssize(holders_));
    }

    void act() {
        const std::size_t kind = below(10);
        if (items_.size() < 8 || (kind == 0 && items_.size() < crowded)) {
            make();
        } else if (kind <= 1) {
            destroy(item());
        } else if (kind <= 6) {
            act_as_game();
        } else {
            act_as_player();
        }
    }

    void destroy(Entity victim) {
        if (victim.destroying() || !victim.is(items::type)) return;
        const std::string_view proto = victim.proto().view();
        if (victim.get(items::stack) > 2 && below(2) == 0) {
            job_.call(items::destroy, victim, 2);
            expect_more(job_, proto, -2);
            return;
        }
        victim.set(doomed, true);
        if (below(2) == 0) job_.call(items::destroy, victim);
        if (victim.exists()) victim.destroy();
    }

    std::size_t below(std::size_t count) { return random_() % count; }
    Entity holder() { return below(3) == 0 && !items_.empty() ? item() : any(holders_); }

private:
    Entity any(const std::vector<Entity>& all) { return all[below(all.size())]; }
    Entity item() { return any(items_); }
    /// Mostly one of its own.
    Entity item_of(Entity owner) {
        const std::vector<Entity> own = owner.children(items::type);
        return own.empty() || below(5) == 0 ? item() : any(own);
    }
    std::int64_t amount() { return static_cast<std::int64_t>(below(7)); }
    items::Count count() { return below(2) == 0 ? items::Count{} : amount(); }
    items::Slot slot() { return std::array<items::Slot, 3>{{{}, "hand", "belt"}}.at(below(3)); }

    void make() {
        const std::string_view proto = std::array{"coin", "coin", "pack", "sword"}.at(below(4));
        const std::int64_t made = proto == "coin" ? 20 : 1;
        job_.call(items::create, proto, holder(), made);
        expect_more(job_, proto, made);
    }

    void act_as_game() {
        const Entity one = item();
        const Entity from = any(holders_);
        const Entity to = holder();
        const items::Count part = count();
        const std::int64_t some = amount();
        const std::size_t kind = below(10);
        if (kind <= 1) job_.call(items::move, one, to, part);
        if (kind == 2) job_.call(items::move, one, holders_.back(), part, Cell{20, 21});
        if (kind == 3) job_.call(items::split, one, some);
        if (kind == 4) job_.call(items::set_slot, item_of(holders_[0]), slot_);
        if (kind == 5) job_.call(items::give, from, to, "coin", some);
        if (kind == 6 && to.is(maps::type)) job_.call(maps::place, one, to);
        if (kind == 6 && !to.is(maps::type)) one.move_to(to);
        // Only the replay of the notices knows how much ash there should be.
        if (kind == 7) job_.call(items::set_count, from, "ash", some);
        if (kind < 8) return;
        const std::vector first{items::Offer{item_of(holders_[0]), part}};
        const std::vector second{items::Offer{item_of(holders_[1])}};
        job_.call(items::trade, holders_[0], first, holders_[1], second);
    }

    void act_as_player() {
        const Entity actor = holders_[below(2)];
        const Entity own = item_of(actor);
        const Entity other = item();
        const items::Count part = count();
        const std::size_t kind = below(4);
        if (kind == 0) job_.call(items::pick_up, actor, other, part);
        if (kind == 1) job_.call(items::drop, actor, own, part);
        if (kind == 2) job_.call(items::put, actor, own, other, part);
        if (kind == 3) job_.call(items::equip, actor, own, slot_);
    }

    Job& job_;
    std::mt19937_64 random_;
    items::Slot slot_ = slot();
    std::vector<Entity> holders_;
    std::vector<Entity> items_;
};

void count_burnt(Job& job, Entity entity) {
    if (!entity.is(items::type)) return;
    for (std::optional<Entity> outer = entity; outer; outer = outer->holder()) {
        if (!outer->get(doomed)) continue;
        expect_more(job, entity.proto().view(), -entity.get(items::stack));
        return;
    }
}

void reenter(Job& job, Entity subject, std::uint64_t seed) {
    Chaos chaos{job, seed};
    const std::size_t kind = chaos.below(6);
    if (kind == 0) chaos.destroy(subject);
    if (kind == 1) chaos.destroy(subject.holder().value_or(subject));
    if (kind == 2) job.call(items::move, subject, chaos.holder());
    if (kind > 2) chaos.act();
    job.world().set(reentries, job.world().get(reentries) + 1);
}

constexpr Operation<void(Entity, std::uint32_t)> reenter_at{"meddler.reenter"};

}  // namespace

void interfere_at_random(Job& job, std::string_view name, Entity subject, bool may_write) {
    const Entity world = job.world();
    if (world.get(chaos_seed) == 0) return;
    const int budget = world.get(chaos_budget);
    std::mt19937_64 random{Name::hash_of(cat(world.get(chaos_seed), name, budget))};
    const std::uint64_t roll = random() % 30;
    if (roll == 0) refuse("vetoed", "at random");
    if (roll == 1) throw std::runtime_error("at random");
    if (!may_write || budget == 0 || roll > 14 || !subject.exists()) return;
    world.set(chaos_budget, budget - 1);
    try {
        job.call(reenter_at, subject, static_cast<std::uint32_t>(random()));
    } catch (const std::runtime_error&) {
        if (roll == 2) throw;
    }
}

void provide_chaos(Module& module) {
    module.declare(chaos_seed, chaos_budget, doomed, holders, expected, reentries);
    module.on(entities::finish, count_burnt, -2);
    module.provide(reenter_at, reenter);
    module.provide(act, [](Job& job, std::uint32_t seed) {
        job.world().set(chaos_seed, seed);
        job.world().set(chaos_budget, 3);
        Chaos{job, seed}.act();
    });
}

}  // namespace strake::meddler
