// What the bundled modules let a player do to a thing, as far as its properties tell.
#pragma once

#include <vector>

#include "game/ui/errands.hpp"

namespace strake::game::ui {

/// Of something on the map, the likeliest first.
std::vector<Offer> map_offers(Play& play, Errands& errands, const MirroredEntity& thing);
/// Of an item that the critter holds directly, the likeliest first. None has a reach.
std::vector<Offer> item_offers(Play& play, const MirroredEntity& item);
/// Using `Desk::using_item` on a target.
Offer use_on(Play& play, Id target);
/// Null if a click should choose none of them.
const Offer* default_of(const std::vector<Offer>& offers);

/// Whether it lives, and may be attacked without a second thought.
bool is_foe(const Play& play, const MirroredEntity& critter);
bool is_consumable(const MirroredEntity& item);
/// Whether it is a weapon, a tool or armour.
bool is_gear(const MirroredEntity& item);
/// A line for each thing that is worth knowing of an item.
Text describe_item(const Play& play, const MirroredEntity& item);
/// Shows the offers beside the pointer until one is chosen.
void offer_choices(Play& play, Text title, Id subject, std::vector<Offer> offers);
void draw_choices(Play& play, Errands& errands);

}  // namespace strake::game::ui
