#include "limits.hpp"

#include <algorithm>
#include <chrono>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/outside.hpp>

namespace strake::chat {
namespace {

constexpr std::int64_t highest_max_bytes = 4096;
constexpr std::int64_t longest_interval_ms = 86'400'000;

/// Each line adds to the debt, and time pays it off: game time, or real time while that is paused.
struct Debt {
    Millis owed{0};
    Millis game_time{0};
    Millis real_time{0};
    static constexpr auto fields =
        std::tuple{Field{"owed", &Debt::owed}, Field{"game_time", &Debt::game_time},
                   Field{"real_time", &Debt::real_time}};
};

constexpr Property<Debt> line_debt{.name = "chat.line_debt", .loader = content::forbidden};
constexpr Property<Debt> global_debt{.name = "chat.global_debt", .loader = content::forbidden};

void borrow(const Job& job, Entity account, const Property<Debt>& which, Millis cost,
            Millis credit) {
    const Debt old = account.get(which);
    const auto real_time = from_outside(
        job, std::chrono::floor<Millis>(std::chrono::steady_clock::now().time_since_epoch()));
    const Millis paid = std::max(job.now() - old.game_time, real_time - old.real_time);
    // The credit may have been lowered since.
    const Millis owed = std::max(std::min(old.owed, credit) - paid, Millis{0}) + cost;
    if (owed > credit) {
        refuse("too_fast", "you are writing too fast; wait ",
               std::chrono::ceil<std::chrono::seconds>(owed - credit).count(), " s");
    }
    account.set(which, Debt{owed, job.now(), real_time});
}

}  // namespace

Limits::Limits(Module& module)
    : max_bytes_(static_cast<std::size_t>(module.setting("max_bytes", 400, 1, highest_max_bytes))),
      burst_(module.setting("burst", 5, 1, 1'000'000)),
      interval_(module.setting("interval_ms", 1000, 0, longest_interval_ms)),
      global_interval_(module.setting("global_interval_ms", 5000, 0, longest_interval_ms)) {
    module.declare(accounts::type, line_debt, global_debt);
}

void Limits::count_line(const Job& job, Entity account) const {
    borrow(job, account, line_debt, interval_, burst_ * interval_);
}

void Limits::count_global(const Job& job, Entity account) const {
    borrow(job, account, global_debt, global_interval_, global_interval_);
}

}  // namespace strake::chat
