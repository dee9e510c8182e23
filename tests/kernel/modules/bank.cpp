// A random workload over many locks. What a job does depends only on its seed and on the state
// that it reads, so replaying the committed jobs one by one must give the same world.
#include <map>

#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr EntityType vault{.name = "vault", .owns_lock = true};
constexpr EntityType purse{"purse"};
/// Entities are known by these labels, since ids depend on how often jobs were retried.
constexpr Property<std::string> label{"bank.label"};
constexpr Property<std::int64_t> coins{"bank.coins"};
/// A digest of all that has happened to an entity, in order.
constexpr Property<std::int64_t> history{"bank.history"};
constexpr MapProperty<std::int64_t, std::int64_t> marks{"bank.marks"};

constexpr Channel commits{"bank.commits"};
/// Jobs that have been posted and have not yet committed.
constexpr Gauge owed{"bank.owed"};
constexpr Notice<Entity, std::int64_t> paid{"bank.paid"};
constexpr Operation<void(std::int64_t, std::int64_t)> attempt{"bank.attempt"};
constexpr Operation<void(Entity, std::int64_t)> follow_up{"bank.follow_up"};

constexpr std::int64_t vaults = 12;
constexpr std::int64_t purses = 40;
constexpr std::int64_t first_coins = 1000;

struct Holdings {
    explicit Holdings(Entity /*scope*/) {}
    void update(Id id, std::optional<Entity> held) {
        by_id.erase(id);
        if (held) by_id[id] = held->get(coins);
    }
    std::map<Id, std::int64_t> by_id;
};
constexpr Index<Holdings> holdings{"bank.holdings"};

class Dice {
public:
    explicit Dice(std::int64_t seed) : state_(static_cast<std::uint64_t>(seed)) {}
    std::int64_t below(std::int64_t limit) {
        state_ = Name::hash_of(cat(state_));
        return static_cast<std::int64_t>(state_ >> 20U) % limit;
    }

private:
    std::uint64_t state_;
};

void remember(Entity entity, std::int64_t event) {
    entity.set(history, ((entity.get(history) * 31) + (event % 1000)) % 1'000'000'007);
}

Entity make(Job& job, const EntityType& type, const std::string& name,
            std::optional<Entity> holder) {
    const Entity made = job.create(type, {}, holder);
    made.set(label, name);
    made.claim(name);
    return made;
}

class Teller {
public:
    Teller(Job& job, std::int64_t seed) : job_(job), dice_(seed) {}

    void act() {
        constexpr std::array actions{&Teller::pay,   &Teller::pay,   &Teller::carry,
                                     &Teller::split, &Teller::merge, &Teller::audit,
                                     &Teller::mark,  &Teller::nest,  &Teller::try_and_recover};
        (this->*actions.at(static_cast<std::size_t>(dice_.below(actions.size()))))();
    }
    Entity any_vault() { return job_.lookup(cat("vault ", dice_.below(vaults))).value(); }
    Dice& dice() { return dice_; }

private:
    std::optional<Entity> any_purse() { return job_.lookup(cat("purse ", dice_.below(purses))); }
    Entity any_holder() { return any_purse().value_or(any_vault()); }

    void pay() {
        const Entity from = any_holder();
        const Entity to = any_holder();
        const std::int64_t amount = dice_.below(from.get(coins) + 1);
        from.set(coins, from.get(coins) - amount);
        to.set(coins, to.get(coins) + amount);
        job_.raise(paid, to, amount);
    }

    void move(Entity moved, std::optional<Entity> holder) {
        try {
            moved.move_to(holder);
        } catch (const Refusal&) {
            remember(moved, 1);
        }
    }
    void carry() {
        const auto moved = any_purse();
        if (moved) move(*moved, dice_.below(6) == 0 ? std::nullopt : std::optional{any_holder()});
    }
    void nest() {
        const Entity moved = any_vault();
        move(moved, dice_.below(2) == 0 ? std::nullopt : std::optional{any_vault()});
    }

    void split() {
        const std::string name = cat("purse ", dice_.below(purses));
        const Entity from = any_holder();
        if (job_.lookup(name)) return;
        const std::int64_t half = from.get(coins) / 2;
        make(job_, purse, name, from).set(coins, half);
        from.set(coins, from.get(coins) - half);
    }

    static std::int64_t total_in(Entity entity) {
        std::int64_t total = entity.get(coins);
        for (const Entity child : entity.children()) total += total_in(child);
        return total;
    }
    void merge() {
        const auto gone = any_purse();
        const Entity heir = any_vault();
        if (!gone) return;
        heir.set(coins, heir.get(coins) + total_in(*gone));
        gone->destroy();
    }

    /// Reads much and writes little, and holds the index to the truth.
    void audit() {
        const Entity audited = any_vault();
        remember(any_holder(), total_in(audited));
        std::map<Id, std::int64_t> truth;
        for (const Entity child : audited.children()) truth[child.id()] = child.get(coins);
        if (truth != audited.index(holdings).by_id) job_.host().error("the index is wrong");
    }

    void mark() {
        const Entity marked = any_holder();
        const std::int64_t key = dice_.below(4);
        if (marked.contains(marks, key)) {
            marked.erase(marks, key);
        } else {
            marked.set(marks, key, dice_.below(100));
        }
    }

    void try_and_recover() {
        const std::int64_t seed = dice_.below(1 << 30);
        try {
            job_.call(attempt, seed, dice_.below(3));
        } catch (const std::runtime_error&) {
            remember(any_vault(), 2);
        }
    }

    Job& job_;
    Dice dice_;
};

/// Ending 1 refuses and 2 faults, each after making money out of nothing.
void act_and_end(Job& job, std::int64_t seed, std::int64_t ending) {
    Teller teller{job, seed};
    for (std::int64_t left = teller.dice().below(3); left >= 0; --left) teller.act();
    if (ending == 0) return;
    const Entity victim = teller.any_vault();
    victim.set(coins, victim.get(coins) + 1);
    if (ending == 1) refuse("declined", "as planned");
    throw std::runtime_error("as planned");
}

void shuffle(Job& job, std::int64_t seed, std::int64_t ending, bool replaying) {
    job.emit(commits, cat(seed));
    Teller teller{job, ~seed};
    const Entity subject = teller.any_vault();
    const std::int64_t next_seed = teller.dice().below(std::int64_t{1} << 40U);
    const std::int64_t how = replaying ? -1 : teller.dice().below(6);
    const Millis delay{teller.dice().below(20)};
    if (how == 0)
        job.post({.lane = static_cast<std::uint64_t>(next_seed % 3)}, follow_up, subject,
                 next_seed);
    if (how == 1)
        job.schedule({.delay = delay, .key = cat(next_seed)}, follow_up, subject, next_seed);
    if (how == 0 || how == 1) job.add(owed, 1);
    try {
        act_and_end(job, seed, ending);
    } catch (const Abort&) {  // NOLINT(*-empty-catch): swallowing it must not let the job commit.
    }
}

Value describe(Entity entity) {
    Value children = Value::list();
    for (const Entity child : entity.children()) children.push(child.get(label));
    return Value::map({{"coins", entity.get(coins)},
                       {"history", entity.get(history)},
                       {"marks", entity.get(marks.name)},
                       {"children", children}});
}

}  // namespace

STRAKE_MODULE(bank, module) {
    module.define(vault);
    module.define(purse);
    module.declare(label, coins, history, marks);
    module.declare(commits);
    module.declare(owed);
    module.declare(paid);
    module.declare(holdings, coins);
    module.provide(attempt, act_and_end);
    module.provide("bank.shuffle", shuffle, {{"seed", "ending", "replaying"}});
    module.provide(follow_up, [](Job& job, Entity, std::int64_t seed) {
        job.add(owed, -1);
        shuffle(job, seed, 0, false);
    });
    module.on(paid, [](Job&, Entity payee, std::int64_t amount) {
        remember(payee, amount);
        if (amount % 5 != 0) return;
        payee.set(coins, payee.get(coins) + 1);
        throw std::runtime_error("as planned");
    });
    module.provide("bank.open",
                   [](Job& job) {
                       for (std::int64_t i = 0; i < vaults; ++i) {
                           const Entity made = make(job, vault, cat("vault ", i), std::nullopt);
                           make(job, purse, cat("purse ", i), made).set(coins, first_coins);
                       }
                   },
                   {});
    module.provide("bank.describe",
                   [](Job& job) {
                       Value all = Value::map();
                       for (const EntityType& type : {vault, purse}) {
                           for (const Entity entity : job.list(type))
                               all.set(entity.get(label), describe(entity));
                       }
                       return all;
                   },
                   {});
}
