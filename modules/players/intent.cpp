// Text and numbers were checked as the message was unpacked, and each argument's type is checked as
// it is decoded for the operation. A call that is let through touches only its viewpoint.
#include "intent.hpp"

#include <algorithm>
#include <array>

#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/console.hpp>
#include <strake/types.hpp>

#include "player.hpp"

namespace strake::players {
namespace {

constexpr std::size_t max_quoted_size = 64;

std::string quoted(std::string_view text) {
    return cat("'", printable(text.substr(0, max_quoted_size)), "'");
}

View run_call(Job& job, Entity eye, Connection from, std::string_view operation, View args,
              const std::vector<std::string>& while_paused) {
    if (eye.get(connection) != from) {
        if (!player_on(job, from)) refuse("not_logged_in", "this connection's login has ended");
        refuse("not_ready", "you have no viewpoint yet, or it has just changed");
    }
    const Name name{operation};
    if (eye.get(gate) != Gate::ready && name != ready.name) {
        refuse("not_ready", "call players.ready once you have your view");
    }
    const auto allows = [&](std::string_view start) { return operation.starts_with(start); };
    if (job.call(console::paused) && name != ready.name &&
        std::ranges::none_of(while_paused, allows))
        refuse("paused", "the world is paused");
    if (!eye.is(critters::type) && !job.host().allows(name, as_spectator)) {
        refuse("spectating", quoted(operation), " needs a critter, and you control none");
    }
    if (args.expect(Kind::list).size >= max_params) refuse("bad_argument", "too many arguments");
    std::array<strake_value, max_params> all{View{eye.id()}.raw()};
    std::copy_n(args.raw().as.items, args.size(), all.begin() + 1);
    return job.call(name, {all.data(), 1 + args.size()}, Caller::player);
}

/// An unknown property is refused like a protected one, so that names cannot be probed.
PropertyInfo writable(const Job& job, const Name& property) {
    constexpr auto players = static_cast<std::uint8_t>(Caller::player);
    try {
        const PropertyInfo declared = job.declaration(property);
        if ((static_cast<std::uint8_t>(declared.writers) & players) != 0) return declared;
    } catch (const Refusal& cause) {
        if (cause.code() != "unknown_property") throw;
    }
    refuse("not_writable", quoted(property.view()), " is no property that a player may write");
}

/// Whether a player who owns the holder is told of it. A held critter is its own master.
bool is_known_to_owner(Entity entity) {
    const auto holder = entity.holder();
    if (!holder || entity.is(critters::type)) return false;
    const auto audience = entity.is(items::type) ? Audience::owner : entity.get(content::audience);
    if (audience != Audience::owner) return audience == Audience::public_;
    const View of_slot = holder->element(items::slots.name, entity.slot().view());
    return of_slot.is_nil() || decode<Audience>(of_slot) != Audience::server;
}

/// What is kept secret from the player is not among them, or a write would find it out.
bool is_belonging(Entity entity, Entity actor) {
    std::optional<Entity> at = entity.exists() ? std::optional{entity} : std::nullopt;
    while (at && at != actor && is_known_to_owner(*at)) at = at->holder();
    return at == actor;
}

void write_property(Job& job, Actor actor, std::string_view property, View value,
                    std::optional<Entity> entity) {
    const Name name{property};
    const PropertyInfo declared = writable(job, name);
    if (entity && !is_belonging(*entity, actor)) {
        refuse("not_yours", "entity ", entity->id(), " is not your critter or held by it");
    }
    check_value(declared, value);
    const Entity target = entity.value_or(actor);
    target.set(name, value);
    job.raise(wrote, target, property);
}

void refuse_without_role(Job& job, Entity actor, std::string_view role) {
    const auto player = actor.get(controller);
    const auto owner = player ? player->get(account) : std::nullopt;
    if (owner && job.call(accounts::has_role, *owner, role)) return;
    refuse("forbidden", "that needs the role ", quoted(role));
}

}  // namespace

void provide_intent(Module& module) {
    module.declare(wrote);
    module.provide(
        act, [while_paused = module.setting<std::vector<std::string>>(
                  "while_paused", {"chat.", "items.look", "maps.terrain", "replication.audit"})](
                 Job& job, Entity eye, Connection from, std::string_view operation, View args) {
            return run_call(job, eye, from, operation, args, while_paused);
        });
    module.provide(set, write_property);
    module.provide(require_role, refuse_without_role);
}

}  // namespace strake::players
