// Accounts by name. Letter case does not tell two names apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <strake/job.hpp>

namespace strake::accounts {

inline constexpr std::size_t max_name_size = 24;

/// Of the form that an account's name has, and a role's.
bool is_word(std::string_view text);
/// The one spelling of a name. What is too long for a name is cut, though not to a name's size.
std::string folded(std::string_view text);

std::optional<Entity> find_named(const Job& job, std::string_view wanted);
/// For admins: refuses with `unknown_account`.
Entity named(const Job& job, std::string_view wanted);

/// Refuses with `bad_name` or `name_taken`.
void check_new_name(const Job& job, std::string_view wanted);
/// A stored account. Without a name it is a guest's.
Entity make_account(const Job& job, std::optional<std::string_view> wanted);

}  // namespace strake::accounts
