#include "mutes.hpp"

#include <strake/api/operators.hpp>
#include <strake/api/operators/terms.hpp>
#include <strake/api/players/door.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/plain_text.hpp>

#include "speech.hpp"

namespace strake::chat {
namespace {

struct Mute {
    /// In `operators::real_time`.
    Millis until{0};
    std::string reason;
    static constexpr auto fields =
        std::tuple{Field{"until", &Mute::until}, Field{"reason", &Mute::reason}};
};

struct MuteInForce {
    std::int64_t seconds = 0;
    std::string reason;
    static constexpr auto fields =
        std::tuple{Field{"seconds", &MuteInForce::seconds}, Field{"reason", &MuteInForce::reason}};
};

constexpr Property<std::optional<Mute>> latest_mute{
    "chat.latest_mute", Audience::server, Storage::durable, {}, content::forbidden};

std::optional<MuteInForce> mute_of(const Job& job, Entity account) {
    const auto mute = account.get(latest_mute);
    if (!mute) return std::nullopt;
    const std::int64_t left = operators::seconds_until(job, mute->until);
    return left > 0 ? std::optional{MuteInForce{left, mute->reason}} : std::nullopt;
}

std::string explain_mute(const MuteInForce& mute) {
    return cat("you are muted for ", operators::in_words(mute.seconds),
               mute.reason.empty() ? "" : ": ", mute.reason);
}

Entity account_to_handle(const Job& job, std::string_view name) {
    const Entity account = job.call(players::get, name).account;
    operators::require_authority(job, account);
    return account;
}

void impose_mute(Job& job, std::string_view name, std::int64_t seconds,
                 std::optional<std::string_view> reason) {
    const Millis until = operators::end_of_term(job, seconds, "a mute");
    if (reason) check_plain_text(*reason, players::max_announcement_size, "the reason");
    const Entity account = account_to_handle(job, name);
    const Mute mute{until, std::string{reason.value_or("")}};
    account.set(latest_mute, mute);
    tell_account(job, account, explain_mute({seconds, mute.reason}));
}

bool lift_mute(Job& job, std::string_view name) {
    const Entity account = account_to_handle(job, name);
    const bool was_muted = mute_of(job, account).has_value();
    account.reset(latest_mute);
    if (was_muted) tell_account(job, account, "you may speak again");
    return was_muted;
}

}  // namespace

void provide_mutes(Module& module) {
    module.declare(accounts::type, latest_mute);
    module.provide("chat.mute", impose_mute,
                   {{"player", "seconds", "reason"},
                    "Keep a player from speaking, online or not",
                    Callers::moderators});
    module.provide("chat.unmute", lift_mute,
                   {{"player"}, "End a mute; false if there was none", Callers::moderators});
    module.provide("chat.muted",
                   [](Job& job, std::string_view name) {
                       return mute_of(job, job.call(players::get, name).account);
                   },
                   {{"player"}, "What is left of a player's mute, if anything", Callers::viewers});
}

void heed_mute(const Job& job, Entity account) {
    if (const auto mute = mute_of(job, account)) refuse("muted", explain_mute(*mute));
}

}  // namespace strake::chat
