#include "names.hpp"

#include <algorithm>

#include <strake/api/accounts.hpp>
#include <strake/text_file.hpp>

namespace strake::accounts {
namespace {

constexpr std::size_t min_name_size = 3;
constexpr std::string_view guest_prefix = "guest-";

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string name_key(std::string_view text) {
    return cat("accounts.name:", folded(text));
}

}  // namespace

bool is_word(std::string_view text) {
    const auto allowed = [](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return !text.empty() && text.size() <= max_name_size && is_letter(text.front()) &&
           std::ranges::all_of(text, allowed);
}

std::string folded(std::string_view text) {
    return lower_case(text.substr(0, max_name_size + 1));
}

std::optional<Entity> find_named(const Job& job, std::string_view wanted) {
    return job.lookup(name_key(wanted));
}

Entity named(const Job& job, std::string_view wanted) {
    const auto found = find_named(job, wanted);
    if (!found) refuse("unknown_account", "no account is named '", printable(folded(wanted)), "'");
    return *found;
}

void check_new_name(const Job& job, std::string_view wanted) {
    if (wanted.size() < min_name_size || !is_word(wanted)) {
        refuse("bad_name", "a name has ", min_name_size, " to ", max_name_size,
               " letters, digits, '_' or '-', and starts with a letter");
    }
    if (folded(wanted).starts_with(guest_prefix)) {
        refuse("bad_name", "names that start with '", guest_prefix, "' are kept for guests");
    }
    if (find_named(job, wanted)) refuse("name_taken", "'", wanted, "' is taken; choose another");
}

Entity make_account(const Job& job, std::optional<std::string_view> wanted) {
    if (wanted) check_new_name(job, *wanted);
    const Entity account = job.create(type);
    account.set_storage_root();
    const std::string given = wanted ? std::string{*wanted} : cat(guest_prefix, account.id());
    account.claim(name_key(given));
    account.set(name, given);
    return account;
}

}  // namespace strake::accounts
