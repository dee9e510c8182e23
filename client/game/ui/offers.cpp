#include "game/ui/offers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <strake/api/actions/gathering.hpp>
#include <strake/api/actions/hauling.hpp>
#include <strake/api/actions/use.hpp>
#include <strake/api/combat.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/research.hpp>

#include "game/view/get_or_default.hpp"

namespace strake::game::ui {
namespace {

using critters::Condition;

class OfferList {
public:
    OfferList(Play& play, const MirroredEntity& thing) : play(play), thing(thing) {}

    /// Its label is the text `ui.do.NAME`.
    Offer& add(std::string_view name, std::function<void()> act) {
        return offers.emplace_back(Offer{.name = std::string{name},
                                         .label = play.text(cat("ui.do.", name)),
                                         .act = std::move(act)});
    }
    Offer& add(std::string_view name, const Name& operation, std::initializer_list<View> args,
               std::string_view sound = {}) {
        return add(name, [&in = play, operation, list = Value::list(args), sound] {
            in.act_with(operation, list, sound);
        });
    }

    Play& play;
    const MirroredEntity& thing;
    std::vector<Offer> offers;
};

/// Whether an attack is what a click on it probably means.
bool is_fair_game(const Play& play, const MirroredEntity& critter) {
    const MirroredEntity* map = play.mirror().map();
    if (map == nullptr || map->get(combat::safe)) return false;
    if (critter.get(players::is_player) && !map->get(combat::pvp)) return false;
    const std::string side = critter.get(critters::faction);
    return side.empty() || side != play.critter()->get(critters::faction);
}

void add_attack(OfferList& list, Errands& errands) {
    const MirroredEntity& thing = list.thing;
    if (!list.play.has(Feature::combat) || thing.get(combat::max_health) == 0) return;
    if (thing.get(critters::condition) == Condition::dead) return;
    Offer& attack = list.add("attack", [&errands, id = thing.id] { errands.fight(id); });
    attack.reach.reset();
    attack.by_default = is_fair_game(list.play, thing);
}

std::function<void()> opener(Play& play, Id container) {
    return [&play, container] {
        play.desk.container = container;
        play.desk.inventory = true;
        play.desk.panel = Panel::none;
    };
}

/// Notes are used up, and would otherwise vanish without a word.
std::function<void()> reader(Play& play, const MirroredEntity& item) {
    return [&play, id = item.id, name = play.name_of(item)] {
        play.call(research::read.name, Value::list({id}), [&play, name](const Reply& reply) {
            ++play.revision;
            if (reply.failure) {
                play.refused(*reply.failure);
            } else {
                play.notice(play.text("ui.have_read", {{"item", name}}), theme::good);
            }
        });
    };
}

/// What a dead critter dropped lies under it.
void add_loot(OfferList& list) {
    Play& play = list.play;
    if (list.thing.get(critters::condition) != Condition::dead) return;
    std::vector<Id> loose;
    for (const MirroredEntity* item : play.nearby()) {
        if (!item->is(items::type) || item->cell_at(play.now) != list.thing.cell_at(play.now))
            continue;
        if (!item->get(items::fixed)) {
            loose.push_back(item->id);
        } else if (item->get(items::container)) {
            list.add("loot", opener(play, item->id));
            return;
        }
    }
    if (loose.empty()) return;
    list.add("loot", [&play, loose] {
        for (const Id item : loose) play.act(items::pick_up.name, {item}, "pick_up");
    });
}

void add_gathering(OfferList& list) {
    for (const content::Reference& action : list.thing.get(actions::offers)) {
        Offer& gather = list.add(action.name, actions::gather.name, {list.thing.id, action.name});
        gather.label = list.play.name_of(action.name);
        gather.reach = list.thing.get(actions::reach);
    }
}

void add_hauling(OfferList& list) {
    const MirroredEntity& thing = list.thing;
    const MirroredEntity& self = *list.play.critter();
    if (self.get(critters::carrier) == Entity{thing.id}) {
        list.add("dismount", actions::dismount.name, {}).reach.reset();
    } else if (thing.get(actions::seats) > 0 &&
               thing.get(critters::condition) == Condition::alive) {
        list.add("ride", actions::ride.name, {thing.id});
    }
    if (thing.get(actions::pushable)) list.add("push", actions::push.name, {thing.id});
    const bool lies = thing.get(critters::condition) != Condition::alive;
    if (self.get(actions::pulling) == Entity{thing.id}) {
        list.add("let_go", actions::let_go.name, {}).reach.reset();
    } else if (thing.get(actions::pullable) || (lies && thing.get(actions::draggable))) {
        list.add("pull", actions::pull.name, {thing.id}).by_default = !lies;
    }
}

void add_workplace(OfferList& list) {
    Play& play = list.play;
    if (play.has(Feature::research) && list.thing.get(research::bench_tier) > 0) {
        list.add("study", [&play, id = list.thing.id] {
            play.desk.bench = id;
            play.desk.panel = Panel::research;
        });
    }
    const auto is_station = [&](const std::string& tag) { return play.station_tags.contains(tag); };
    if (play.has(Feature::crafting) &&
        std::ranges::any_of(list.thing.get(items::tags), is_station)) {
        list.add("craft", [&play] { play.desk.panel = Panel::crafting; });
    }
}

/// An empty one that it fits, or else any that it fits. What names none goes in the hand.
std::optional<std::string> slot_for(const Play& play, const MirroredEntity& item) {
    const auto slots = play.critter()->get(items::slots);
    std::optional<std::string> found;
    for (const std::string& slot :
         item.get(items::fits).value_or(std::vector{std::string{items::hand}})) {
        if (!slots.contains(slot)) continue;
        if (play.worn(slot) == nullptr) return slot;
        if (!found) found = slot;
    }
    return found;
}

void add_equipping(OfferList& list) {
    const MirroredEntity& item = list.thing;
    if (item.get(items::fixed)) return;
    if (!item.slot.empty()) {
        list.add("unequip", items::equip.name, {item.id}, "equip");
    } else if (const std::optional<std::string> slot = slot_for(list.play, item)) {
        list.add("equip", items::equip.name, {item.id, *slot}, "equip");
    }
}

void add_parting(OfferList& list) {
    const MirroredEntity& item = list.thing;
    if (item.get(items::fixed)) return;
    list.add("drop", items::drop.name, {item.id}, "drop").by_default = false;
    if (item.get(items::stack) > 1) {
        list.add("drop_one", items::drop.name, {item.id, 1}, "drop").by_default = false;
    }
}

}  // namespace

std::vector<Offer> map_offers(Play& play, Errands& errands, const MirroredEntity& thing) {
    const bool is_item = thing.is(items::type);
    if (!play.able() || &thing == play.critter() || (!is_item && !thing.is(critters::type)))
        return {};
    OfferList list{play, thing};
    if (!is_item) {
        add_attack(list, errands);
        add_loot(list);
    }
    if (play.has(Feature::actions)) add_gathering(list);
    if (is_item) {
        if (!thing.get(items::fixed))
            list.add("pick_up", items::pick_up.name, {thing.id}, "pick_up");
        add_workplace(list);
        if (thing.get(items::container)) list.add("open", opener(play, thing.id));
    }
    if (play.has(Feature::actions)) {
        add_hauling(list);
        // Whether a thing has a use is the server's secret.
        Offer& use = list.add("use", actions::use.name, {View{}, thing.id});
        use.reach = thing.get(actions::reach);
        use.by_default = is_item;
    }
    return std::move(list.offers);
}

std::vector<Offer> item_offers(Play& play, const MirroredEntity& item) {
    if (!play.able()) return {};
    OfferList list{play, item};
    if (const auto into = play.desk.container; into && into != item.id && !item.get(items::fixed)) {
        list.add("put", items::put.name, {item.id, *into}, "drop");
    }
    const bool consumable = play.has(Feature::combat) && is_consumable(item);
    const bool readable =
        play.has(Feature::research) && item.get(research::writing) != research::Writing::none;
    if (consumable) {
        list.add(item.get(combat::feeds) > 0 ? "eat" : "use", combat::consume.name, {item.id});
    }
    if (readable) list.add("read", reader(play, item));
    if (item.get(items::container)) list.add("open", opener(play, item.id));
    add_equipping(list);
    if (play.has(Feature::actions)) {
        if (!consumable && !readable) list.add("use", actions::use.name, {item.id});
        list.add("use_on", [&play, id = item.id] { play.desk.using_item = id; }).by_default = false;
    }
    add_parting(list);
    for (Offer& offer : list.offers) offer.reach.reset();
    return std::move(list.offers);
}

Offer use_on(Play& play, Id target) {
    const Id item = play.desk.using_item.value_or(0);
    const MirroredEntity* used = play.mirror().find(item);
    const MirroredEntity* thing = play.mirror().find(target);
    if (used == nullptr || thing == nullptr) return {};
    const bool is_on_map = thing->cell_at(play.now).has_value();
    return {.name = "use_on",
            .label = play.text("ui.use_item", {{"item", play.name_of(*used)}}),
            .reach = is_on_map ? std::optional{thing->get(actions::reach)} : std::nullopt,
            .act = [&play, item, target] { play.act(actions::use.name, {item, target}); }};
}

bool is_foe(const Play& play, const MirroredEntity& critter) {
    return play.critter() != nullptr && critter.get(critters::condition) != Condition::dead &&
           is_fair_game(play, critter);
}

const Offer* default_of(const std::vector<Offer>& offers) {
    const auto found = std::ranges::find_if(offers, &Offer::by_default);
    return found != offers.end() ? &*found : nullptr;
}

bool is_consumable(const MirroredEntity& item) {
    return get_or_default(item, combat::feeds) + get_or_default(item, combat::heals) +
                   get_or_default(item, combat::refreshes) >
               0 ||
           !get_or_default(item, combat::grants).empty() ||
           !get_or_default(item, combat::cures).empty();
}

bool is_gear(const MirroredEntity& item) {
    return get_or_default(item, combat::damage) > 0 || get_or_default(item, combat::armour) > 0 ||
           (!item.get(items::tags).empty() && !item.get(items::stackable));
}

Text describe_item(const Play& play, const MirroredEntity& item) {
    Text lines = play.about(item.proto);
    const auto say = [&](std::string_view key, const Text& value) {
        add_line(lines, play.text(key, {{"value", Text{}.append(value, theme::ink)}}));
    };
    if (const std::int64_t damage = get_or_default(item, combat::damage); damage > 0) {
        const std::int64_t spread = get_or_default(item, combat::spread);
        say("ui.item.damage",
            spread > 0 ? cat(damage - spread, "–", damage + spread) : cat(damage));
        if (get_or_default(item, combat::range) > 1)
            say("ui.item.range", cat(get_or_default(item, combat::range)));
        if (const auto ammo = get_or_default(item, combat::ammo))
            say("ui.item.ammo", play.name_of(ammo->name));
    }
    for (const auto& [key, property] : {std::pair{"ui.item.armour", &combat::armour},
                                        {"ui.item.heals", &combat::heals},
                                        {"ui.item.refreshes", &combat::refreshes},
                                        {"ui.item.feeds", &combat::feeds}}) {
        if (const std::int64_t amount = get_or_default(item, *property); amount != 0)
            say(key, cat(amount));
    }
    for (const auto& [key, property] : {std::pair{"ui.item.grants", &combat::grants},
                                        {"ui.item.cures", &combat::cures},
                                        {"ui.item.inflicts", &combat::inflicts}}) {
        for (const content::Reference& buff : get_or_default(item, *property))
            say(key, play.name_of(buff.name));
    }
    if (const auto node = get_or_default(item, research::subject))
        say("ui.item.subject", play.name_of(node->name));
    return lines;
}

void offer_choices(Play& play, Text title, Id subject, std::vector<Offer> offers) {
    if (offers.empty()) return;
    play.desk.choices = Choices{std::move(title), subject, std::move(offers),
                                play.widgets.pointer().value_or(Vec{})};
}

void draw_choices(Play& play, Errands& errands) {
    if (!play.desk.choices) return;
    constexpr float line_height = 26;
    constexpr float margin = 6;
    Widgets& widgets = play.widgets;
    const Choices& choices = *play.desk.choices;
    float width = std::max(play.canvas().measure(choices.title, theme::strong).x, 110.0F);
    for (const Offer& offer : choices.offers) {
        width = std::max(width, play.canvas().measure(offer.label, theme::strong).x);
    }
    const Vec size{std::min(width, 280.0F) + 36,
                   (line_height * static_cast<float>(choices.offers.size() + 1)) + (3 * margin)};
    const Rect box = kept_in(Rect::at(choices.at + Vec{2, 2}, size), widgets.screen().inset(4));
    widgets.panel(box);
    widgets.touch("choices", box);

    Rect rest = box.inset(margin);
    const auto indented = [](const Rect& line) {
        return Rect{line.x + 8, line.y, line.width - 12, line.height};
    };
    widgets.label(indented(cut_top(rest, line_height, margin)), choices.title,
                  theme::tinted(theme::strong, theme::accent));
    play.canvas().rect({rest.x + 4, rest.y - 4, rest.width - 8, 1}, theme::edge);
    std::optional<Offer> chosen;
    for (const Offer& offer : choices.offers) {
        const Rect line = cut_top(rest, line_height);
        if (widgets.row(cat("menu.", offer.name), line).clicked) chosen = offer;
        widgets.label(indented(line), offer.label,
                      &offer == default_of(choices.offers) ? theme::strong : theme::body);
    }
    if (!chosen) return;
    const Id subject = choices.subject;
    play.desk.choices.reset();
    errands.take_up(subject, *chosen);
}

}  // namespace strake::game::ui
