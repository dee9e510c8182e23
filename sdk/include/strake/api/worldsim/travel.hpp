// NPCs who travel between sites. Each is a record, and has a critter on a map only while a player
// is near. Otherwise the record holds that critter, which so keeps its id and all that it has.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/cell.hpp>

namespace strake::worldsim {

inline constexpr std::size_t max_sites = 1024;

inline constexpr EntityType site_type{"worldsim.site"};
/// One that `maps.generate` makes. A site without one is off all maps, and nobody is met there.
inline constexpr Property<std::optional<content::Reference>> site_map{"worldsim.map"};
inline constexpr Property<std::optional<Cell>> site_cell{"worldsim.at"};
/// Where those who travel to or from another map leave and appear; `site_cell` if unset.
inline constexpr Property<std::optional<Cell>> site_gate{"worldsim.gate"};
/// Milliseconds to other sites. A route serves both ways, unless the other site gives its own time.
inline constexpr MapProperty<std::string, std::int64_t> routes{"worldsim.routes"};

/// A kind of traveller.
inline constexpr EntityType traveller_type{"worldsim.traveller"};
inline constexpr Property<content::Reference> traveller_critter{"worldsim.critter"};
/// The sites that it visits, round and round. Two that no route joins are joined by the quickest
/// way over others.
inline constexpr Property<std::vector<content::Reference>> itinerary{.name = "worldsim.itinerary",
                                                                     .bounds = {1, 64}};
/// Milliseconds at each of them.
inline constexpr Property<std::int64_t> stay{
    .name = "worldsim.stay", .fallback = 60'000, .bounds = {1000, 1e12}};
/// How many the world is given. Raising it adds the difference; lowering it removes none.
inline constexpr Property<std::int64_t> population{
    .name = "worldsim.population", .fallback = 1, .bounds = {0, 100'000}};
/// Items that each new critter gets.
inline constexpr MapProperty<std::string, std::int64_t> carries{.name = "worldsim.carries",
                                                                .bounds = {0, 64}};
/// Milliseconds from its death until it is back at its first site, as a new critter with its old
/// memories. If unset, it stays dead.
inline constexpr Property<std::optional<std::int64_t>> returns_after{
    .name = "worldsim.returns_after", .bounds = {0, 1e12}};

/// One traveller. A parameter named `traveller` takes the record or its critter, and is refused
/// with `not_traveller` for anything else. Events pass the record.
inline constexpr EntityType record_type{"worldsim.record"};
/// Of a traveller's critter.
inline constexpr Property<std::optional<Entity>> record_of{
    "worldsim.record_of", Audience::server, Storage::durable, {}, content::forbidden};

/// One that is `leaving` is walking to the gate.
enum class Stage : std::uint8_t { resting, leaving, travelling, dead };
constexpr std::array<std::string_view, 4> names_of(Stage /*tag*/) {
    return {"resting", "leaving", "travelling", "dead"};
}

struct Traveller {
    Entity record{0};
    std::string proto{};
    Stage stage = Stage::resting;
    /// Where it is, or was last.
    std::string site{};
    std::optional<std::string> to{};
    /// Absent until it is first met.
    std::optional<Entity> critter{};
    /// Whether the critter is out in the world.
    bool embodied = false;
    static constexpr auto fields = std::tuple{Field{"id", &Traveller::record},
                                              Field{"proto", &Traveller::proto},
                                              Field{"stage", &Traveller::stage},
                                              Field{"site", &Traveller::site},
                                              Field{"to", &Traveller::to},
                                              Field{"critter", &Traveller::critter},
                                              Field{"embodied", &Traveller::embodied}};
};
inline constexpr std::size_t max_listed_travellers = 100;

inline constexpr Operation<Traveller(Entity)> locate{
    "worldsim.locate", {{"traveller"}, "Where a traveller is and what it does", Callers::viewers}};
/// Up to `max_listed_travellers`, in id order from the one after `after`.
inline constexpr Operation<std::vector<Traveller>(std::optional<Id>)> travellers{
    "worldsim.travellers", {{"after"}, "A page of all travellers", Callers::viewers}};
/// Beyond its kind's `population`, at its first site. Refuses with `unknown_prototype`.
inline constexpr Operation<Entity(std::string_view)> enlist{
    "worldsim.enlist", {{"proto"}, "Add a traveller, and return its record"}};
inline constexpr Operation<void(Entity)> dismiss{
    "worldsim.dismiss", {{"traveller"}, "Remove a traveller and its critter for good"}};
/// It sets off at once, or from the next site if it is on the road. After its stay there it takes
/// up its itinerary again. Refuses with `unknown_prototype`, `no_route` or `already_dead`.
inline constexpr Operation<void(Entity, std::string_view)> send{
    "worldsim.send", {{"traveller", "site"}, "Send a traveller to a site"}};

/// After a veto it is asked again every few seconds.
inline constexpr Check<void(Entity, std::string_view, std::string_view)> may_depart{
    "worldsim.may_depart", {{"traveller", "from", "to"}, "Whether a traveller sets off now"}};
inline constexpr Check<void(Entity, Entity)> may_embody{
    "worldsim.may_embody", {{"traveller", "map"}, "Whether a traveller appears on a map"}};
inline constexpr Notice<Entity, std::string_view, std::string_view> departed{
    "worldsim.departed", {{"traveller", "from", "to"}, "A traveller has set off"}};
inline constexpr Notice<Entity, std::string_view> arrived{
    "worldsim.arrived", {{"traveller", "site"}, "A traveller has reached a site"}};
inline constexpr Notice<Entity, Entity> embodied{
    "worldsim.embodied", {{"traveller", "critter"}, "A traveller's critter has come onto a map"}};
inline constexpr Notice<Entity, Entity> withdrawn{
    "worldsim.withdrawn",
    {{"traveller", "critter"}, "A traveller's critter has gone into its record"}};
inline constexpr Notice<Entity> perished{
    "worldsim.perished", {{"traveller"}, "A traveller's critter has died or been destroyed"}};
inline constexpr Notice<Entity> returned{"worldsim.returned",
                                         {{"traveller"}, "A dead traveller lives again"}};

}  // namespace strake::worldsim
