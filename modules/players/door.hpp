// Maintenance and announcements.
#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_door(Module& module);

void tell_everyone(const Job& job, std::string_view text);
/// Whether the account is a moderator's or an admin's.
bool is_staff(const Job& job, Entity owner);
/// Refuses with `maintenance`, unless the account is staff or its player is still in.
void heed_maintenance(const Job& job, Entity owner);

}  // namespace strake::players
