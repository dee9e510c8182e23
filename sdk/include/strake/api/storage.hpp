// Storage: entities that stay on disk until they are needed. Any storage module may provide it.
// Nothing here saves; what is committed is stored.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <strake/api/content.hpp>
#include <strake/job.hpp>

namespace strake::storage {

inline constexpr Interface api{"storage", 1};

/// Such an entity, with all that it holds, is loaded only by `load`: neither at a start nor with
/// its holder. A module that sets it declares it too, so that it also runs without storage.
inline constexpr Property<bool> on_demand{"storage.on_demand", Audience::server, Storage::durable,
                                          false, content::forbidden};

/// What an unloaded entity holds counts as absent.
enum class Residence : std::uint8_t { absent, on_disk, loading, live };
constexpr std::array<std::string_view, 4> names_of(Residence /*any*/) {
    return {"absent", "on_disk", "loading", "live"};
}

inline constexpr Operation<Residence(Id)> where{
    "storage.where",
    {{"id"}, "Whether an entity is live, loading, on disk or absent", Callers::viewers}};

/// Takes it from its holder and sets `on_demand`. Its timers wait, its unique keys stay taken, and
/// its values of class `none` are lost. Refuses with `not_stored`, or with `in_use` if it holds an
/// entity that is `on_demand` itself.
inline constexpr Operation<void(Entity)> unload{
    "storage.unload", {{"entity"}, "Leave an entity and all that it holds on disk only"}};

/// (id, failure, context). The failure is a code, `unknown_entity` if the entity is absent.
using Continuation = Operation<void(Id, std::optional<std::string_view>, View)>;

inline constexpr std::size_t max_waiting = 64;

/// Calls the Continuation named `then` once: at once unless the entity is on disk, and else in the
/// job that loads it, which sees all that was written before. It comes back without a holder. Of
/// many callers, one reads the disk. Refuses with `busy` if `max_waiting` already wait.
inline constexpr Operation<void(Id, std::optional<std::string_view>, std::optional<View>)> load{
    "storage.load", {{"id", "then", "context"}, "Bring an entity from disk", Callers::modules}};

/// Destroys it wherever it is, and calls `then` likewise. It does nothing if it is absent.
inline constexpr Operation<void(Id, std::optional<std::string_view>, std::optional<View>)> erase{
    "storage.erase",
    {{"id", "then", "context"}, "Destroy an entity, loaded or not", Callers::modules}};

/// The same for the console and for tasks. They wait, and refuse with the failure.
inline constexpr TaskOperation<void(Id)> await_load{load.name, {{"id"}, load.about.help}};
inline constexpr TaskOperation<void(Id)> await_erase{erase.name, {{"id"}, erase.about.help}};

/// For each entity that has come from disk, holders first, once all that came with it is there and
/// before anyone sees it. It may repair or destroy it. If it fails, so does the load or the start,
/// and the stored record is kept.
inline constexpr Hook<Entity> pre_load{"storage.pre_load",
                                       {{"entity"}, "An entity has been read from disk"}};

/// After `pre_load`, for the entity that `load` named. The holder that it was stored in, if any, is
/// where it was at a crash, and may be gone.
inline constexpr Hook<Entity, std::optional<Id>> loaded{
    "storage.loaded", {{"entity", "former_holder"}, "An entity has been loaded on demand"}};

/// For each entity that has come from disk and is still there, holders first, after every
/// `pre_load` and `loaded`. At a start that is before any module's `on_boot`. It fails as
/// `pre_load` does.
inline constexpr Hook<Entity> restored{"storage.restored",
                                       {{"entity"}, "An entity from disk is back in the world"}};

/// For each entity that is to be unloaded, holders first, while all are intact. It may refuse.
inline constexpr Hook<Entity> unloading{"storage.unloading",
                                        {{"entity"}, "An entity is about to be unloaded"}};

/// Whether the server has a storage module. Without one, every entity is live or absent.
inline bool is_available(const Job& job) {
    return job.host().has(where.name);
}

}  // namespace strake::storage
