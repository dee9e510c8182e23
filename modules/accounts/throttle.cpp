// A counter is the game time until which it is in debt. Each attempt adds its price, and the debt
// may not exceed the price of the attempts that are allowed in a row.
#include "throttle.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>

#include <arpa/inet.h>
#include <sodium.h>

#include <strake/api/content.hpp>
#include <strake/token.hpp>

#include "names.hpp"

namespace strake::accounts {
namespace {
using namespace std::chrono_literals;

constexpr EntityType counters_type{"accounts.counters"};
constexpr std::string_view counters_key = "accounts.counters";
/// By the hash of what is counted. Once the table is at capacity, newcomers share that many slots
/// again, which bounds the memory whatever names are tried and lets none go uncounted.
constexpr MapProperty<std::int64_t, Millis> debts{.name = "accounts.debts",
                                                  .loader = content::forbidden};
/// Secret, so that nobody can choose a name that shares a victim's slot.
constexpr Property<std::string> slot_secret{.name = "accounts.slot_secret",
                                            .loader = content::forbidden};
constexpr Operation<void(Entity)> sweep{"accounts.sweep"};

constexpr Millis sweep_period = 10min;

constexpr Millis guess_price = 1min;
/// While many addresses guess at one name, each gets a single attempt at this price. The name is
/// never closed altogether, or strangers could lock its owner out.
constexpr Millis besieged_price = 15min;
constexpr Millis address_price = 10s;
/// In multiples of the attempts that one address has at one name.
constexpr std::int64_t name_allowance = 4;
constexpr std::int64_t address_allowance = 6;

/// One customer usually has a whole IPv6 /64.
std::string network_of(std::string_view address) {
    std::string text{address};
    std::array<char, sizeof(in6_addr)> bytes{};
    const bool is_six =
        text.find('.') == std::string::npos && ::inet_pton(AF_INET6, text.c_str(), &bytes) == 1;
    return is_six ? to_hex({bytes.data(), bytes.size() / 2}) : text;
}

bool is_own_machine(std::string_view address) {
    return address == "local" || address == "::1" || address.starts_with("127.") ||
           address.starts_with("::ffff:127.");
}

Entity counters_of(const Job& job) {
    if (const auto known = job.lookup(counters_key)) return *known;
    const Entity made = job.create(counters_type);
    made.set_storage_root(false);
    made.claim(counters_key);
    made.set(slot_secret, make_token(job));
    return made;
}

class Counter {
public:
    Counter(const Job& job, std::size_t capacity, std::string_view what)
        : job_(job), table_(counters_of(job)) {
        const std::string seed = from_hex(table_.get(slot_secret));
        std::array<unsigned char, crypto_shorthash_BYTES> hash{};
        crypto_shorthash(hash.data(), reinterpret_cast<const unsigned char*>(what.data()),
                         what.size(), reinterpret_cast<const unsigned char*>(seed.data()));
        std::memcpy(&slot_, hash.data(), sizeof slot_);
        if (table_.get(debts.name).size() >= capacity && !table_.contains(debts, slot_)) {
            slot_ = static_cast<std::int64_t>(static_cast<std::uint64_t>(slot_) % capacity);
        }
    }

    Millis debt() const {
        return std::max(table_.get(debts, slot_).value_or(0ms) - job_.now(), 0ms);
    }
    /// Until it has room for one more of `allowed` attempts.
    Millis wait(Millis price, std::int64_t allowed) const {
        return std::max(debt() - (price * (allowed - 1)), 0ms);
    }
    void add(Millis price) const {
        const Millis total = debt() + price;
        if (total <= 0ms) {
            table_.erase(debts, slot_);
            return;
        }
        table_.set(debts, slot_, job_.now() + total);
        if (!job_.due(table_, sweep.name)) job_.schedule({.delay = sweep_period}, sweep, table_);
    }

private:
    Job job_;
    Entity table_;
    std::int64_t slot_ = 0;
};

struct GuessCounters {
    GuessCounters(const Job& job, std::size_t capacity, const Guess& guess)
        : name(job, capacity, cat("name ", folded(guess.name))),
          address(job, capacity, cat("address ", network_of(guess.address))),
          both(job, capacity, cat("both ", network_of(guess.address), " ", folded(guess.name))) {}
    Counter name;
    Counter address;
    Counter both;
};

void refuse_if_waiting(Millis wait) {
    if (wait == 0ms) return;
    refuse("too_many_attempts", "there have been too many attempts; try again in ",
           std::chrono::ceil<std::chrono::seconds>(wait).count(), " seconds");
}

void sweep_debts(Job& job, Entity table) {
    auto owed = table.get(debts);
    std::erase_if(owed, [&](const auto& entry) { return entry.second <= job.now(); });
    table.set(debts, owed);
    if (!owed.empty()) job.schedule({.delay = sweep_period}, sweep, table);
}

}  // namespace

Throttle::Throttle(Module& module)
    : attempts_(module.setting("attempts", 5, 1, 1'000'000)),
      sign_ups_per_hour_(module.setting("sign_ups_per_hour", 30, 1, 3'600'000)),
      capacity_(static_cast<std::size_t>(module.setting("counters", 32'768, 16, 1'000'000))) {
    module.define(counters_type);
    module.declare(counters_type, debts, slot_secret);
    module.provide(sweep, sweep_debts);
}

void Throttle::count(const Job& job, const Guess& guess) const {
    const GuessCounters of{job, capacity_, guess};
    const bool besieged = of.name.wait(guess_price, attempts_ * name_allowance) > 0ms;
    refuse_if_waiting(std::max(of.both.wait(guess_price, besieged ? 1 : attempts_),
                               of.address.wait(address_price, attempts_ * address_allowance)));
    of.address.add(address_price);
    of.both.add(besieged ? besieged_price : guess_price);
    // Capped, so that a siege ends a quarter of an hour after its last guess at the latest.
    const Millis cap = (guess_price * attempts_ * name_allowance) + besieged_price - guess_price;
    of.name.add(std::min(besieged ? besieged_price : guess_price, cap - of.name.debt()));
}

void Throttle::forgive(const Job& job, const Guess& guess) const {
    const GuessCounters of{job, capacity_, guess};
    of.name.add(-guess_price);
    of.address.add(-address_price);
    of.both.add(-of.both.debt());
}

void Throttle::count_sign_up(const Job& job, std::string_view address) const {
    if (is_own_machine(address)) return;
    const Counter made{job, capacity_, cat("sign-ups ", network_of(address))};
    const Millis price = Millis{1h} / sign_ups_per_hour_;
    refuse_if_waiting(made.wait(price, sign_ups_per_hour_));
    made.add(price);
}

}  // namespace strake::accounts
