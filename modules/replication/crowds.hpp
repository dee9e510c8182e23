// Spares a critter whom many see the listing of them all at each of its changes.
#pragma once

#include <optional>
#include <string_view>

#include <strake/module.hpp>

#include "recipients.hpp"

namespace strake::replication {

void declare_crowds(Module& module);

/// The recipients as `networking::pack_ids` gives them, if the entity is a critter in a crowd. Only
/// for an entity that the job has changed. Valid until the next call.
std::optional<std::string_view> crowd_around(const Job& job, Entity entity,
                                             const Recipients& recipients);

}  // namespace strake::replication
