#include "trial.hpp"

#include <algorithm>
#include <future>

#include <gmock/gmock.h>

#include "strakectl/connection.hpp"
#include "support/paths.hpp"

namespace crash {
namespace {

constexpr std::size_t trader_count = 8;
constexpr std::chrono::seconds trial_patience{90};
/// Of each thing that stacks, for each character.
constexpr std::int64_t purse = 40;
constexpr std::int64_t coins_on_maps = 50;

/// Every cell is within reach of every other.
constexpr std::string_view stall =
    "<map orientation='orthogonal' tilewidth='8' tileheight='8' width='2' height='2'>"
    "<layer name='Collision'><data encoding='csv'>0,0,0,0</data></layer></map>";

constexpr std::string_view wares = R"(
east: {type: map, maps.grid: stall.tmx, maps.spawns: [{proto: coin, amount: 25}]}
west: {inherits: east}
player: {type: critter}
coin: {type: item, items.stackable: true}
silver: {inherits: coin}
gem: {inherits: coin}
relic: {type: item}
bag: {type: item, items.container: true}
)";

std::string config_with(std::string_view storage) {
    return cat("workers: 2\nmodules:\n  persistence: {", storage, R"(}
  content: {paths: [wares.yaml]}
  maps: {generate: [east, west]}
  critters:
  items:
  replication:
  networking: {flush_ms: 0, message_burst: 100000, idle_seconds: 3600}
  accounts: {guests: true, hash_kib: 8}
  players:
    start_map: east
    start_items: {relic: 2, bag: 1, coin: )",
               purse, ", silver: ", purse, ", gem: ", purse, "}\n  bazaar: {file: '",
               support::build_path("tests/crash/bazaar.so"), "'}\n");
}

}  // namespace

Trial::Trial(std::uint64_t seed, std::string_view storage)
    : config_(folder_.write("server.yaml", config_with(storage))), books_{std::mt19937_64{seed}} {
    folder_.write("stall.tmx", stall);
    folder_.write("wares.yaml", wares);
    for (std::size_t made = 0; made < trader_count; ++made) traders_.emplace_back(books_);
}

void Trial::start() {
    server_.emplace(config_, folder_ / "data");
}

Value Trial::ask(std::string_view operation, View args) const {
    return ctl::Connection{folder_ / "data", trial_patience}.call(operation, args);
}

bool Trial::has_seen_everything() const {
    const auto was_done = [this](const char* name) { return books_.done.contains(name); };
    return books_.characters.size() == trader_count && swaps_ > 0 &&
           std::ranges::all_of(std::array{"bazaar.buy", "bazaar.cross", "bazaar.split",
                                          "items.drop", "items.pick_up", "players.logout"},
                               was_done);
}

void Trial::play_until_killed(const std::function<bool()>& is_time) {
    ASSERT_TRUE(server_.has_value());
    const auto endpoint = wire::Endpoint::read(folder_ / "data").over(wire::Transport::tcp);
    std::vector<client::Client*> clients;
    clients.reserve(traders_.size());
    for (Trader& trader : traders_) {
        trader.connect(endpoint);
        clients.push_back(trader.client());
    }
    const auto has_ended = [](const client::Client* one) { return one->failure().has_value(); };
    auto swapping = std::async(std::launch::async, [this] {
        while (true) {
            try {
                ask("modules.reload", Value::map({{"name", "persistence"}}));
                ++swaps_;
            } catch (const ctl::Unreachable&) {
                return;
            } catch (const Refusal&) {
                // On a failing disk, the old version stays.
                continue;
            }
        }
    });

    const auto deadline = client::LocalClock::now() + trial_patience;
    std::string trouble;
    try {
        while (!is_time() && !::testing::Test::HasFailure()) {
            const auto ended = std::ranges::find_if(clients, has_ended);
            if (ended != clients.end()) {
                const auto cause = (*ended)->failure().value_or(client::Failure{});
                refuse(cause.code, "a connection ended with ", cause.code, ": ", cause.message);
            }
            if (client::LocalClock::now() > deadline) refuse("stuck", "play has stopped");
            for (Trader& trader : traders_) trader.act();
            client::pump(clients, Millis{2});
        }
    } catch (const std::exception& cause) {
        trouble = cause.what();
    }
    if (server_) server_->kill();
    swapping.get();
    ASSERT_EQ(trouble, "");
    // A reply that was on its way is an acknowledgement too.
    while (!std::ranges::all_of(clients, has_ended)) client::pump(clients, Millis{2});
}

void Trial::audit() {
    const auto found = decode<bazaar::Census>(
        ask("bazaar.census", Value::map({{"characters", to_value(books_.characters)}})));
    EXPECT_EQ(found.maps, 2);
    EXPECT_EQ(found.generations, 1);
    EXPECT_EQ(found.critters, std::ssize(books_.characters));
    EXPECT_GT(found.fresh_id, books_.highest_id) << "an id is handed out again";
    books_.highest_id = found.fresh_id;
    audit_items(found);
    audit_trades(found);
}

void Trial::audit_items(const bazaar::Census& found) {
    std::vector<Id> held;
    held.reserve(found.held.size());
    std::map<std::string, std::int64_t> totals;
    std::set<Id> singles;
    for (const bazaar::Stack& stack : found.held) {
        held.push_back(stack.id);
        totals[stack.proto] += stack.count;
        if (stack.proto == "relic" || stack.proto == "bag") singles.insert(stack.id);
    }
    std::ranges::sort(held);
    EXPECT_EQ(held, found.items) << "some item has no holder, or two";

    const std::int64_t characters = std::ssize(books_.characters);
    EXPECT_EQ(totals["coin"], coins_on_maps + (purse * characters));
    EXPECT_EQ(totals["silver"], purse * characters);
    EXPECT_EQ(totals["gem"], purse * characters);
    EXPECT_EQ(totals["relic"], 2 * characters);
    EXPECT_EQ(totals["bag"], characters);
    if (singles_.empty()) singles_ = singles;
    EXPECT_EQ(singles, singles_);
}

void Trial::audit_trades(const bazaar::Census& found) {
    using Wealth = std::map<std::pair<Id, std::string>, std::int64_t>;
    Wealth expected;
    Wealth stored;
    for (Trader& trader : traders_) {
        const Id buyer = trader.character();
        if (buyer == 0) continue;
        const auto place = std::ranges::find(books_.characters, buyer) - books_.characters.begin();
        trader.reconcile(found.trades.at(static_cast<std::size_t>(place)));
        for (const char* proto : {"silver", "gem"}) {
            expected[{buyer, proto}] += purse;
            stored[{buyer, proto}] = 0;
        }
        for (const Trade& trade : trader.trades()) {
            expected[{buyer, "silver"}] -= trade.silver;
            expected[{trade.seller, "silver"}] += trade.silver;
            ++expected[{buyer, "gem"}];
            --expected[{trade.seller, "gem"}];
        }
    }
    for (const bazaar::Stack& stack : found.held) {
        if (stack.proto == "silver" || stack.proto == "gem") {
            stored[{stack.owner, stack.proto}] += stack.count;
        }
    }
    EXPECT_EQ(stored, expected) << "the goods are not where the trades have put them";
}

}  // namespace crash
