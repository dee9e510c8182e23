#include "standing.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/api/operators.hpp>
#include <strake/api/operators/terms.hpp>
#include <strake/plain_text.hpp>

#include "names.hpp"

namespace strake::accounts {
namespace {

struct Ban {
    std::string reason;
    /// In `operators::real_time`.
    std::optional<Millis> until;
    static constexpr auto fields =
        std::tuple{Field{"reason", &Ban::reason}, Field{"until", &Ban::until}};
};

struct BanInForce {
    std::string reason;
    /// What is left of it, unless it has no end.
    std::optional<std::int64_t> seconds;
    static constexpr auto fields =
        std::tuple{Field{"reason", &BanInForce::reason}, Field{"seconds", &BanInForce::seconds}};
};

struct Standing {
    Entity account{0};
    std::string name;
    std::vector<std::string> roles;
    std::optional<BanInForce> ban;
    static constexpr auto fields =
        std::tuple{Field{"account", &Standing::account}, Field{"name", &Standing::name},
                   Field{"roles", &Standing::roles}, Field{"ban", &Standing::ban}};
};

constexpr SetProperty<std::string> roles{
    "accounts.roles", Audience::server, Storage::durable, {}, content::forbidden};
constexpr Property<std::optional<Ban>> latest_ban{
    "accounts.latest_ban", Audience::server, Storage::durable, {}, content::forbidden};

constexpr std::size_t accounts_per_job = 64;
constexpr std::size_t max_listed_accounts = 10'000;
constexpr std::size_t max_reason_size = 500;

std::optional<BanInForce> ban_in_force(const Job& job, Entity account) {
    const auto ban = account.get(latest_ban);
    if (!ban) return std::nullopt;
    if (!ban->until) return BanInForce{ban->reason, std::nullopt};
    const std::int64_t left = operators::seconds_until(job, *ban->until);
    return left > 0 ? std::optional{BanInForce{ban->reason, left}} : std::nullopt;
}

std::string explain(const BanInForce& ban) {
    return cat("you are banned", ban.seconds ? " for " + operators::in_words(*ban.seconds) : "",
               ": ", ban.reason);
}

/// `accounts.ban ada 3600` would otherwise ban her for good.
bool looks_like_term(std::string_view reason) {
    const std::size_t digits = reason.find_first_not_of("0123456789");
    return digits > 0 && digits >= reason.size() - 1;
}

void impose_ban(Job& job, std::string_view given, std::string_view reason,
                std::optional<std::int64_t> seconds) {
    if (reason.empty() || reason.size() > max_reason_size) {
        refuse("bad_argument", "a ban needs a reason of at most ", max_reason_size, " bytes");
    }
    check_plain_text(reason, max_reason_size, "the reason");
    if (looks_like_term(reason)) {
        refuse("bad_argument", "'", reason, "' is no reason; the reason comes before the seconds");
    }
    Ban ban{std::string{reason}, std::nullopt};
    if (seconds) ban.until = operators::end_of_term(job, *seconds, "a ban with an end");
    const Entity account = named(job, given);
    operators::require_authority(job, account);
    account.set(latest_ban, ban);
    job.raise(revoked, account, "banned", explain({ban.reason, seconds}));
}

bool lift_ban(Job& job, std::string_view given) {
    const Entity account = named(job, given);
    operators::require_authority(job, account);
    const bool was_banned = ban_in_force(job, account).has_value();
    account.reset(latest_ban);
    return was_banned;
}

void refuse_if_banned(Job& job, Entity account) {
    if (const auto ban = ban_in_force(job, account)) refuse("banned", explain(*ban));
}

std::string form_of_roles() {
    return cat("a role has up to ", max_name_size,
               " letters, digits, '_' or '-', and starts with a letter");
}

/// The console's and the game's own.
std::vector<std::string> read_roles(Module& module) {
    const auto built_in = names_of(operators::Role{});
    std::vector<std::string> known{built_in.begin(), built_in.end()};
    for (const std::string& role : module.setting("roles", std::vector<std::string>{})) {
        if (!is_word(role)) module.reject_setting("roles", form_of_roles());
        known.push_back(folded(role));
    }
    return known;
}

void grant_role(const std::vector<std::string>& known, Job& job, std::string_view given,
                std::string_view role) {
    if (!is_word(role)) refuse("bad_name", form_of_roles());
    if (std::ranges::find(known, folded(role)) == known.end()) {
        refuse("unknown_role", "no role '", role, "' is built in or in the setting accounts.roles",
               did_you_mean(folded(role), known));
    }
    named(job, given).insert(roles, folded(role));
}

bool holds_role(Job& /*job*/, Entity account, std::string_view role) {
    return account.expect(type).contains(roles, folded(role));
}

bool withdraw_role(Job& job, std::string_view given, std::string_view role) {
    const Entity account = named(job, given);
    if (!holds_role(job, account, role)) return false;
    account.erase(roles, folded(role));
    return true;
}

Standing standing_of(const Job& job, Entity account) {
    return {account, account.get(name), account.keys(roles), ban_in_force(job, account)};
}

std::vector<Standing> select_accounts(bool (*wanted)(const Standing&), Task& task, Id after) {
    std::vector<Standing> found;
    while (found.size() < max_listed_accounts) {
        if (task.cancelled()) refuse("cancelled", "the listing was cancelled");
        const std::vector<Standing> page = task.run([after](Job& job) {
            std::vector<Standing> some;
            for (const Entity account : job.list(type, after, accounts_per_job)) {
                if (account.exists()) some.push_back(standing_of(job, account));
            }
            return some;
        });
        if (page.empty()) break;
        after = page.back().account.id();
        std::ranges::copy_if(page, std::back_inserter(found), wanted);
    }
    found.resize(std::min(found.size(), max_listed_accounts));
    return found;
}

void provide_lists(Module& module) {
    const auto provide = [&](const Name& list, std::string_view help,
                             bool (*wanted)(const Standing&)) {
        module.provide(list,
                       [wanted](Task& task, std::optional<Id> after) {
                           return select_accounts(wanted, task, after.value_or(0));
                       },
                       {{"after"}, help, Callers::viewers});
    };
    provide("accounts.staff", "The accounts that have a role",
            [](const Standing& each) { return !each.roles.empty(); });
    provide("accounts.bans", "The accounts that are banned",
            [](const Standing& each) { return each.ban.has_value(); });
}

}  // namespace

void provide_standing(Module& module) {
    module.declare(type, roles, latest_ban);
    module.provide(admit, refuse_if_banned);
    module.provide(has_role, holds_role);
    module.provide(find, named);
    module.provide(
        "accounts.get",
        [](Job& job, std::string_view given) { return standing_of(job, named(job, given)); },
        {{"name"}, "An account's id, roles and ban", Callers::viewers});
    provide_lists(module);
    // Only admins change roles, and none is higher than theirs.
    module.provide(
        "accounts.grant",
        [known = read_roles(module)](Job& job, std::string_view given, std::string_view role) {
            grant_role(known, job, given, role);
        },
        {{"name", "role"}, "Give an account a role"});
    module.provide("accounts.withdraw", withdraw_role,
                   {{"name", "role"}, "Take a role away; false if it did not have it"});
    module.provide("accounts.ban", impose_ban,
                   {{"name", "reason", "seconds"},
                    "End an account's login and keep it out",
                    Callers::moderators});
    module.provide("accounts.unban", lift_ban,
                   {{"name"}, "End a ban; false if there was none", Callers::moderators});
}

}  // namespace strake::accounts
