// Named, stored collections of values by key, for what belongs to no entity: guilds, mail, scores.
// They are part of the job's transaction. A collection exists while it has a key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/job.hpp>

namespace strake::collections {

inline constexpr Interface api{"collections", 1};

/// In bytes of UTF-8. Neither may be empty, and a name has no '/'. Else it is `bad_name`.
inline constexpr std::size_t max_name = 64;
inline constexpr std::size_t max_key = 160;
/// In bytes of MessagePack.
inline constexpr std::size_t max_value = 65'536;
inline constexpr std::size_t max_keys = 100'000;
inline constexpr std::size_t max_collections = 1024;
inline constexpr std::int64_t max_page = 1000;

/// Refuses with `too_large`, `too_many`, or `bad_value` for nil.
inline constexpr Operation<void(std::string_view, std::string_view, View)> put{
    "collections.put", {{"collection", "key", "value"}, "Store a value under a key"}};

/// Nil if there is none. The view lives until the job ends.
inline constexpr Operation<View(std::string_view, std::string_view)> get{
    "collections.get", {{"collection", "key"}, "The value under a key"}};

/// False if there was none.
inline constexpr Operation<bool(std::string_view, std::string_view)> remove{
    "collections.remove", {{"collection", "key"}, "Remove a key and its value"}};

/// In byte order, from the one after `after`. `limit` is from 1 to `max_page`, which is its
/// default.
inline constexpr Operation<std::vector<std::string>(
    std::string_view, std::optional<std::string_view>, std::optional<std::int64_t>)>
    keys{"collections.keys",
         {{"collection", "after", "limit"}, "A page of a collection's keys", Callers::viewers}};

inline constexpr Operation<std::int64_t(std::string_view)> size{
    "collections.size", {{"collection"}, "How many keys a collection has", Callers::viewers}};

/// In byte order. It leaves out those that this job has begun.
inline constexpr Operation<std::vector<std::string>()> names{
    "collections.names", {{}, "The names of all collections", Callers::viewers}};

}  // namespace strake::collections
