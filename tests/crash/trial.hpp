// A real server that traders play on, to be killed and audited again and again.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include <strake/testing.hpp>

#include "bazaar.hpp"
#include "support/server_process.hpp"
#include "trader.hpp"

namespace crash {

class Trial {
public:
    /// `storage` is the settings of `persistence`, in YAML's flow style.
    Trial(std::uint64_t seed, std::string_view storage);

    const strake::testing::TempFolder& folder() const { return folder_; }
    const std::string& config() const { return config_; }
    Books& books() { return books_; }

    void start();
    /// Checks the stored world against all that has been acknowledged.
    void audit();
    /// The traders play and `persistence` is swapped, until the server is killed: as soon as
    /// `is_time`, which is asked after each exchange, says so.
    void play_until_killed(const std::function<bool()>& is_time);

    Value ask(std::string_view operation, View args = Value::map({})) const;
    /// Whether everyone has a character, and every kind of move has been made.
    bool has_seen_everything() const;
    std::int64_t swaps() const { return swaps_; }

private:
    void audit_items(const bazaar::Census& found);
    void audit_trades(const bazaar::Census& found);

    strake::testing::TempFolder folder_;
    std::string config_;
    std::optional<support::ServerProcess> server_;
    Books books_;
    std::deque<Trader> traders_;
    /// Of what does not stack.
    std::set<Id> singles_;
    std::atomic<std::int64_t> swaps_ = 0;
};

}  // namespace crash
