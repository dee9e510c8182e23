#include "respawns.hpp"

#include <strake/api/items.hpp>

#include "fates.hpp"

namespace strake::combat {
namespace {

/// Held by a map without standing on it, and holding one critter.
constexpr EntityType grave_type{"combat.grave"};
constexpr Operation<void(Entity)> clear_grave{"combat.clear_grave"};

struct KitLine {
    std::string proto;
    std::int64_t count = 1;
    std::optional<std::string> slot;
    static constexpr auto fields =
        std::tuple{Field{"proto", &KitLine::proto}, Field{"count", &KitLine::count},
                   Field{"slot", &KitLine::slot}};
};
/// What an NPC that respawns first carried.
constexpr Property<std::vector<KitLine>> kit{
    "combat.kit", Audience::server, Storage::durable, {}, content::forbidden};
constexpr std::size_t max_kit_lines = 64;

/// A respawn ends the grave, but its critter may also be destroyed or taken out by other code.
void tend_grave(const Job& job, Entity grave) {
    const std::vector<Entity> buried = grave.children(critters::type);
    if (buried.empty()) {
        grave.destroy();
        return;
    }
    const Millis due = std::max(buried.front().get(back_at).value_or(Millis{0}), job.now());
    job.schedule({.delay = due - job.now() + respawn_retry, .storage = Storage::durable},
                 clear_grave, grave);
}

std::optional<Entity> grave_of(Entity critter) {
    const std::optional<Entity> holder = critter.holder();
    return holder && holder->is(grave_type) ? holder : std::nullopt;
}

/// Its respawn point, its home, or where it lies: the first whose map is in the world.
std::optional<maps::Place> usual_place(const Job& job, Entity critter) {
    if (const std::optional<RespawnPoint> point = critter.get(respawn_point)) {
        Entity map{0};
        if (attempt([&] { map = job.call(maps::find, point->map.name).expect(maps::type); })) {
            return maps::Place{map, point->at};
        }
    }
    if (const auto own = critter.get(home); own && own->map.exists()) return own;
    if (const std::optional<Spot> spot = spot_of(critter)) return {{spot->map, spot->cell}};
    const std::optional<Entity> grave = grave_of(critter);
    const std::optional<Entity> map = grave ? grave->holder() : std::nullopt;
    return map ? std::optional{maps::Place{*map}} : std::nullopt;
}

bool move_to_place(const Job& job, Entity critter, const maps::Place& place) {
    return attempt([&] {
        if (place.at) {
            job.call(maps::place_near, critter, place.map, *place.at);
        } else {
            job.call(maps::place, critter, place.map);
        }
    });
}

/// Only what it lacks, so that nothing that it has kept is doubled.
void restock(const Job& job, Entity critter) {
    std::map<std::string, std::int64_t> wanted;
    for (const KitLine& line : critter.get(kit)) {
        const std::int64_t total = wanted[line.proto] += line.count;
        attempt([&] {
            const std::int64_t lack =
                std::min(total - job.call(items::count, critter, line.proto), line.count);
            if (lack <= 0) return;
            job.call(items::create, line.proto, critter, items::Count{lack}, std::optional<Cell>{},
                     items::Slot{line.slot});
        });
    }
}

void send_back(const Job& job, Entity critter, const maps::Place& usual) {
    maps::Place chosen = usual;
    try {
        chosen = job.raise(respawning, critter, usual);
    } catch (const Fault&) {
        // A broken script must not keep a player dead.
        chosen = usual;
    }
    for (const Entity rider : critter.keys(critters::riders)) job.call(critters::detach, rider);
    if (critter.get(critters::carrier)) job.call(critters::detach, critter);
    if (!move_to_place(job, critter, chosen)) move_to_place(job, critter, usual);
}

void respawn_critter(Job& job, Entity critter) {
    if (!is_dead(critter.expect(critters::type))) {
        refuse("not_dead", "critter ", critter.id(), " is not dead");
    }
    if (!critter.holder()) refuse("not_on_map", "critter ", critter.id(), " is not in the world");
    const std::optional<Entity> grave = grave_of(critter);
    if (const auto usual = usual_place(job, critter)) send_back(job, critter, *usual);
    if (grave && grave->exists() && grave->children().empty()) grave->destroy();
    if (critter.exists()) befall(job, critter, Condition::alive);
    if (!critter.exists()) return;
    job.raise(respawned, critter);
    if (!is_played(job, critter)) restock(job, critter);
}

}  // namespace

void remember_home(Entity critter) {
    if (critter.get(max_health) <= 0 || !critter.get(home.name).is_nil()) return;
    if (const std::optional<Spot> spot = spot_of(critter)) {
        critter.set(home, maps::Place{spot->map, spot->cell});
    }
}

void remember_kit(Entity critter) {
    if (critter.get(max_health) <= 0 || critter.get(respawn_time) <= 0) return;
    std::vector<KitLine> lines;
    for (const Entity item : critter.children(items::type)) {
        if (lines.size() == max_kit_lines) break;
        KitLine line{std::string{item.proto().view()}, item.get(items::stack), {}};
        if (!item.slot().view().empty()) line.slot = item.slot().view();
        lines.push_back(std::move(line));
    }
    if (!lines.empty()) critter.set(kit, lines);
}

void bury(const Job& job, Entity corpse) {
    const std::optional<Spot> spot = spot_of(corpse);
    if (!spot) return;
    const Entity grave = job.create(grave_type, {}, spot->map);
    corpse.move_to(grave);
    tend_grave(job, grave);
}

void unbury(const Job& job, Entity critter) {
    const std::optional<Entity> grave = grave_of(critter);
    if (!grave) return;
    const std::optional<maps::Place> usual = usual_place(job, critter);
    if (!usual || !move_to_place(job, critter, *usual)) {
        refuse("blocked", "there is no room for critter ", critter.id(), " to return");
    }
    if (grave->exists()) grave->destroy();
}

void provide_respawns(Module& module) {
    module.define(grave_type);
    module.declare(critters::type, respawn_point, home, kit);
    module.declare(respawning);
    module.declare(respawned);
    module.provide(respawn, respawn_critter);
    module.provide(set_home, [](Job&, Entity critter, Entity map, std::optional<Cell> at) {
        critter.expect(critters::type).set(home, maps::Place{map.expect(maps::type), at});
    });
    module.provide(clear_grave, tend_grave);
}

}  // namespace strake::combat
