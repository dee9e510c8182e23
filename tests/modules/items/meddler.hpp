// A game's module that listens to every event of items, and interferes as the world's values say.
#pragma once

#include <strake/api/items/events.hpp>
#include <strake/module.hpp>

namespace strake::meddler {

/// Events are named without "items.".
inline constexpr Property<std::vector<std::string>> heard{"meddler.heard"};
inline constexpr Property<std::vector<items::Change>> changes{"meddler.changes"};

/// The next time that this event comes...
inline constexpr Property<std::string> event{"meddler.event"};
/// ...`refuse`, `throw`, `destroy` the target, or `move` it to the destination.
inline constexpr Property<std::string> deed{"meddler.deed"};
/// The event's first argument if unset.
inline constexpr Property<std::optional<Entity>> target{"meddler.target"};
inline constexpr Property<std::optional<Entity>> destination{"meddler.destination"};

/// What `init` gives each new stack, unless it is 0.
inline constexpr Property<std::int64_t> mark{"meddler.mark", Audience::server, Storage::durable};

/// Does something to the items of `holders`, while subscribers refuse, throw and do the like.
inline constexpr Operation<void(std::uint32_t)> act{"meddler.act", {{"seed"}}};
/// Two critters and then maps.
inline constexpr Property<std::vector<Entity>> holders{"meddler.holders", Audience::server,
                                                       Storage::durable};
/// By prototype: what `act` has made on purpose, less what it has destroyed on purpose.
inline constexpr MapProperty<std::string, std::int64_t> expected{
    "meddler.expected", Audience::server, Storage::durable};
/// How often a subscriber has done something that was committed.
inline constexpr Property<std::int64_t> reentries{"meddler.reentries", Audience::server,
                                                  Storage::durable};

/// Within the module.
void provide_chaos(Module& module);
void interfere_at_random(Job& job, std::string_view name, Entity subject, bool may_write);

}  // namespace strake::meddler
