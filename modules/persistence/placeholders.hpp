// What stands in memory for an entity that is on disk. A placeholder is an entity that is not
// stored, so all of loading is transactional and outlives a swap. Its id is never used again, which
// tells rows that were read for it from those of a later unloading.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/module.hpp>

namespace strake::persistence {

/// Each message is a list of ids: a placeholder, then the rows to read for it.
inline constexpr Channel row_requests{"persistence.row_requests"};

/// The answer: each row's MessagePack, or nil where there is none. After a failed read it is
/// `{code, message}`.
inline constexpr Operation<void(Entity, View)> rows_read{
    "persistence.rows_read", {{"placeholder", "rows"}, "", Callers::modules}};

/// Lists of ids travel as native words.
std::string pack_ids(std::span<const Id> ids);
std::vector<Id> unpack_ids(std::string_view bytes);

/// `members` start with the entity that is on disk; holders precede what they hold.
void make_placeholder(const Job& job, std::span<const Id> members);
std::optional<Entity> placeholder_of(const Job& job, Id entity);

/// Provides strake/api/storage.hpp.
void provide_residence(Module& module);

}  // namespace strake::persistence
