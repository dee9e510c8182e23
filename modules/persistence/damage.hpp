// Records that cannot be loaded. They are moved to keys of their own, and never deleted.
#pragma once

#include <span>
#include <string>

#include <strake/module.hpp>

#include "store.hpp"

namespace strake::persistence {

inline constexpr char set_aside_prefix = 'd';

/// How many records have been set aside, with those that they held.
inline constexpr Gauge damaged_records{"damaged_records"};

/// The setting: how many damaged records a start or one load may set aside.
std::size_t damage_limit(Module& module);

/// Returns the row that `bytes` hold, or refuses, saying what is wrong with it.
View check_shape(Id id, std::string_view bytes, Scratch scratch);

/// Whether a row outlives its holder.
bool stands_alone(View row);

Value without_holder(View row);

/// The reason for a row that is sound itself.
std::string held_by_damaged(Id holder);

void set_aside(Batch& batch, Id id, std::string_view reason);

/// Loads rows that were read on demand, the first without a holder, and has the writer set aside
/// those that are damaged. Returns the first row's former holder. Refuses on what is a mistake and
/// no damage: a missing prototype, a changed type, or more than `limit` damaged rows.
std::optional<Id> load_sound_rows(const Job& job, std::span<const Id> ids, View rows,
                                  std::size_t limit);

/// Provides `storage.damaged`, and the writer's part of `load_sound_rows`.
void provide_damage(Module& module, Store& store);
/// Provides `storage.salvage`.
void provide_salvage(Module& module, Store& store);

}  // namespace strake::persistence
