// Mutes, which are stored with the account.
#pragma once

#include <strake/module.hpp>

namespace strake::chat {

void provide_mutes(Module& module);

/// Refuses with `muted`.
void heed_mute(const Job& job, Entity account);

}  // namespace strake::chat
