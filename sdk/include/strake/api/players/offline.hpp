// Players by name, and characters whose players are not logged in.
#pragma once

#include <strake/api/maps/instances.hpp>
#include <strake/task.hpp>

namespace strake::players {

struct Profile {
    /// As the account spells it.
    std::string name;
    Entity account{0};
    /// Absent before the first login. It may be on disk.
    std::optional<Entity> character;
    /// Absent while it is not logged in.
    std::optional<Entity> player;
    static constexpr auto fields =
        std::tuple{Field{"name", &Profile::name}, Field{"account", &Profile::account},
                   Field{"character", &Profile::character}, Field{"player", &Profile::player}};
};

/// Refuses with `unknown_account`.
inline constexpr Operation<Profile(std::string_view)> get{
    "players.get", {{"name"}, "The account, character and player of a name", Callers::viewers}};

/// Returns once the character is live. Call `put_back` when done; without that, it goes back after
/// `max_visit`. Refuses as `storage::await_load` does.
inline constexpr TaskOperation<void(Id)> fetch{
    "players.fetch", {{"character"}, "Load a character for a moment", Callers::modules}};
inline constexpr Millis max_visit{10'000};
inline constexpr Operation<void(Entity)> put_back{
    "players.put_back",
    {{"character"}, "Unload a character unless a login needs it", Callers::modules}};

/// Of a character that is out of the world. Empty if it left while travelling.
inline constexpr Operation<std::optional<maps::Place>(Entity)> return_place{
    "players.return_place", {{"character"}, "Where a character will come back", Callers::modules}};
/// Refuses with `not_character`, `in_world`, or as `maps.find_path` does for a closed cell.
inline constexpr Operation<void(Entity, Entity, std::optional<Cell>)> set_return_place{
    "players.set_return_place",
    {{"character", "map", "at"}, "Choose where a character will come back", Callers::modules}};

}  // namespace strake::players
