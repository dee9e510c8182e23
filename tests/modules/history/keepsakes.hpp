// Values of every shape, for export and import, and a subscriber that fails.
#pragma once

#include <strake/job.hpp>

namespace strake::keepsakes {

inline constexpr Property<Value> anything{"keepsakes.anything", Audience::server, Storage::lazy};
inline constexpr Property<std::optional<Entity>> favourite{"keepsakes.favourite", Audience::server,
                                                           Storage::durable};
inline constexpr MapProperty<Entity, std::int64_t> debts{"keepsakes.debts", Audience::server,
                                                         Storage::durable};
inline constexpr Property<Resource> portrait{"keepsakes.portrait", Audience::server,
                                             Storage::durable};

/// Of the world: subscribers of `items.changed` and `storage.pre_load` refuse.
inline constexpr Property<bool> sulking{"keepsakes.sulking"};

/// (debtor, creditor, amount): sets one of `debts`.
inline constexpr Operation<void(Entity, Entity, std::int64_t)> owe{"keepsakes.owe"};

/// Stores the text as a resource, and makes that the entity's `portrait`.
inline constexpr TaskOperation<void(Id, std::string)> paint{"keepsakes.paint",
                                                            {{"id", "text"}, "Set a portrait"}};

}  // namespace strake::keepsakes
