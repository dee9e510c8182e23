// Random operations, amid subscribers that refuse, throw and re-enter, swaps and restarts.
#include <map>
#include <set>

#include "market.hpp"

namespace strake::testing {
namespace {

struct Booked {
    std::int64_t count = 0;
    std::optional<Id> holder{};
    std::string slot{};
    bool operator==(const Booked&) const = default;
};
using Books = std::map<Id, Booked>;

void replay(const items::Change& change, Books& books) {
    const bool is_new = change.cause == items::Cause::created;
    const std::string slot{change.to_slot.value_or("")};
    if (!is_new) {
        Booked& source = books[change.item];
        EXPECT_EQ(source.holder, change.from);
        EXPECT_EQ(source.slot, change.from_slot.value_or(""));
        source.count -= change.count;
        if (source.count == 0) books.erase(change.item);
    }
    if (change.cause == items::Cause::destroyed) return;
    Booked& target = books[change.into.value_or(change.item)];
    target = {target.count + change.count, change.to, slot};
}

int depth_of(Entity item) {
    const std::optional<Entity> holder = item.holder();
    return holder && holder->is(items::type) ? depth_of(*holder) + 1 : 1;
}

constexpr int test_depth = 3;

void check_sound(Entity item) {
    const Entity holder = item.holder().value_or(item);
    EXPECT_NE(holder, item);
    EXPECT_GT(item.get(items::stack), 0);
    EXPECT_EQ(item.get(maps::cell).has_value(), holder.is(maps::type));
    EXPECT_LE(depth_of(item), test_depth);
    EXPECT_FALSE(holder.get(items::stackable));
}

/// Returns `books` with the job's notices replayed.
Books audit(Job& job, Books books) {
    for (const items::Change& change : job.world().get(meddler::changes)) replay(change, books);
    job.world().reset(meddler::changes);
    job.world().reset(meddler::heard);
    Books found;
    std::map<std::string, std::int64_t> totals;
    std::set<std::pair<std::optional<Entity>, std::string_view>> taken_slots;
    for (const Entity item : job.list(items::type)) {
        check_sound(item);
        const std::string_view slot = item.slot().view();
        EXPECT_TRUE(slot.empty() || taken_slots.emplace(item.holder(), slot).second);
        found[item.id()] = {item.get(items::stack), item.holder().value_or(item).id(),
                            std::string{slot}};
        totals[std::string{item.proto().view()}] += item.get(items::stack);
    }
    EXPECT_TRUE(found == books);
    for (const char* proto : {"coin", "pack", "sword"}) {
        EXPECT_EQ(totals[proto], job.world().get(meddler::expected, proto).value_or(0)) << proto;
    }
    return books;
}

class Conservation : public Market, public ::testing::WithParamInterface<std::uint32_t> {
public:
    void restart() {
        open("  persistence:\n");
        world->admin("modules.configure",
                     {{"name", "items"}, {"settings", Value::map({{"max_depth", test_depth}})}});
    }
};

TEST_P(Conservation, HoldsAndTheNoticesAccountForEveryItem) {
    restart();
    const Entity the_world{STRAKE_WORLD_ID};
    const auto trader = [&](Cell at) { return call(critters::create, "trader", map, at); };
    set(the_world, meddler::holders, {trader({20, 20}), trader({21, 21}), map});
    constexpr std::uint32_t steps = 600;
    Books books;
    std::uint32_t done = 0;
    for (std::uint32_t step = 1; step <= steps && !HasFailure(); ++step) {
        const std::uint32_t seed = (GetParam() * steps) + step;
        SCOPED_TRACE(cat("seed ", seed));
        if (failure_message([&] { call(meddler::act, seed); }).empty()) ++done;
        books = world->run([&](Job& job) { return audit(job, books); });
        if (step % 170 == 0) world->reload(std::array{"items", "maps", "content"}.at(step % 3));
        if (step == steps / 2) restart();
    }
    EXPECT_GT(done, steps / 4);
    EXPECT_GT(get(the_world, meddler::reentries), steps / 10);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Conservation, ::testing::Range(0U, 3U));

}  // namespace
}  // namespace strake::testing
