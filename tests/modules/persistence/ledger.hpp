// A tiny game with one of each thing that can be stored.
#pragma once

#include <strake/host.hpp>

namespace ledger {
using namespace strake;

inline constexpr EntityType box{.name = "box", .owns_lock = true};
inline constexpr EntityType thing{"thing"};

inline constexpr Property<Value> durable{"ledger.durable", Audience::server, Storage::durable};
inline constexpr Property<std::int64_t> lazy{"ledger.lazy", Audience::server, Storage::lazy};
inline constexpr Property<std::int64_t> fleeting{"ledger.fleeting"};
inline constexpr Property<std::int64_t> rings{"ledger.rings", Audience::server, Storage::durable};

/// What `storage.pre_load` does with it: "repair", "drop", "refuse" or "fault".
inline constexpr Property<std::string> at_load{"ledger.at_load", Audience::server,
                                               Storage::durable};
/// Of the world: a line for each call of `arrived`, a storage::Continuation.
inline constexpr Property<std::string> arrivals{"ledger.arrivals"};

/// Adds one to `rings`.
inline constexpr Operation<void(Entity)> ring{"ledger.ring", {{"entity"}, "Count a ring"}};

}  // namespace ledger
