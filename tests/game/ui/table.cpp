#include "table.hpp"

#include <stdexcept>

#include <strake/api/maps.hpp>

#include "client/online.hpp"

namespace ui_test {
namespace {

constexpr Millis tick{50};

constexpr std::string_view game_content = R"(
field: {type: map, maps.grid: field.tmx}
cave: {type: map, maps.grid: cave.tmx}
pit: {type: map, maps.grid: field.tmx}
ring: {type: map, maps.grid: field.tmx}
duel: {type: rounds.mode, rounds.arenas: [pit, ring], rounds.teams: [red, blue],
       rounds.min_players: 1, rounds.lobby_time: 2000, rounds.vote_time: 5000}
player:
  type: critter
  critters.faction: folk
  items.slots: {hand: public, head: public}
  research.role: director
  combat.max_health: 50
  combat.max_food: 100
  combat.knock_out_at: 5
  combat.damage: 5
  combat.respawn_time: 3000
rat: {type: critter, critters.faction: vermin, combat.max_health: 12, combat.remains: bones,
      combat.loot: [{proto: pelt, count: 2}]}
friend: {type: critter, critters.faction: folk, combat.max_health: 12,
         critters.name: "[color=red]Ada"}
pony: {type: critter, actions.seats: 1}
bones: {type: item, items.container: true, items.fixed: true}
cart: {type: item, items.container: true, items.fixed: true, actions.pushable: true,
       actions.pullable: true}
wood: {type: item, items.stackable: true}
pelt: {type: item, items.stackable: true}
helmet: {type: item, items.fits: [head], combat.armour: 2}
bow: {type: item, combat.damage: 6, combat.range: 6, combat.projectile_speed: 20}
axe: {type: item, items.tags: [axe]}
stew: {type: item, items.stackable: true, combat.heals: 10, combat.grants: [warm]}
warm: {type: combat.buff, combat.duration: 5000}
chop: {type: actions.action, actions.time: 2000, actions.tool: axe, actions.gives: [{proto: wood}]}
oak: {type: item, items.fixed: true, maps.blocks_walking: true, actions.offers: [chop]}
anvil: {type: item, items.fixed: true, items.tags: [anvil]}
make_axe: {type: crafting.recipe, crafting.inputs: {wood: 2}, crafting.outputs: {axe: 1}}
make_helmet: {type: crafting.recipe, crafting.inputs: {pelt: 1}, crafting.outputs: {helmet: 1},
              crafting.stations: [anvil], crafting.research: [tanning]}
desk: {type: item, items.fixed: true, research.bench: 1, research.upgrades: {2: {wood: 1}}}
tanning: {type: research.node, research.study_time: 3000, research.prototype: pelt}
manual: {type: item, research.writing: book, research.subject: tanning}
)";

std::string prepare(const strake::testing::TempFolder& folder, std::string_view modules) {
    std::string content{game_content};
    // More than one page of them.
    for (int number = 0; number < 70; ++number) {
        content += cat("whittle_", number,
                       ": {type: crafting.recipe, crafting.inputs: {wood: 99}, "
                       "crafting.outputs: {bow: 1}}\n");
    }
    folder.write("content.yaml", content);
    folder.write(
        "cave.tmx",
        "<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='16' "
        "tilewidth='32' tileheight='32' width='20' height='20'/>");
    folder.write("field.tmx", online::map_file(30, 12, 15));
    return cat(
        "modules: {content: {paths: [content.yaml]}, maps: {generate: [field, cave]}, critters: , "
        "items: , replication: , accounts: {guests: true}, players: {start_map: field}, "
        "networking: {flush_ms: 0, idle_seconds: 3600, message_burst: 100000}, ",
        modules, "}");
}

}  // namespace

Table::Table(std::string_view modules)
    : world(folder, prepare(folder, modules)), client(wire::Endpoint::read(folder / "data")) {
    client.on_event([this](const client::ViewEvent& event) {
        view.on_event(event, now);
        interface.on_event(event, now);
    });
    chat.on_message([this](const chat::Message& said) { interface.on_chat(said, now); });
    await("players.guest");
    world.admin(
        "critters.transfer",
        {{"critter", self()}, {"map", client.mirror().map()->id}, {"at", to_value(Cell{3, 5})}});
    until([this] { return view.ready(); });
    view.set_zoom(1.5F);
    pass(Millis{1000});
}

void Table::await(const Name& operation) {
    bool answered = false;
    client.call(operation, {}, [&](const client::Reply& /*reply*/) { answered = true; });
    while (!answered) client::pump(std::array{&client}, Millis{100});
}

void Table::frame() {
    movement.update(now);
    view.update(Rect::at({}, art.canvas().size()), now);
    interface.update(now);
    art.canvas().begin_frame();
    widgets.frame(now, [this] { interface.draw(now); });
    art.canvas().end_frame();
}

void Table::sync() {
    await("content.packs");
    now = world.run([](Job& job) { return job.now(); });
    frame();
}

void Table::until(const std::function<bool()>& condition) {
    sync();
    for (Millis waited{0}; !condition(); waited += tick) {
        if (waited > Millis{60'000})
            throw std::runtime_error(cat("timed out at:\n", widgets.transcript()));
        await("content.packs");
        world.advance(tick);
        sync();
    }
}

void Table::until_shown(std::string_view text) {
    until([&] { return shows(text); });
}

void Table::pass(Millis time) {
    until([this, end = now + time] { return now >= end; });
}

void Table::click_on(Id entity, Button button) {
    click(view.bounds_of(entity).value().centre(), button);
}

Id Table::place(std::string_view item, Cell at, int count) {
    const Value made = world.admin("items.create", {{"proto", item},
                                                    {"holder", client.mirror().map()->id},
                                                    {"count", count},
                                                    {"at", to_value(at)}});
    sync();
    return decode<Id>(made);
}

Id Table::spawn(std::string_view critter, Cell at) {
    const Value made =
        world.admin("critters.create",
                    {{"proto", critter}, {"map", client.mirror().map()->id}, {"at", to_value(at)}});
    sync();
    return decode<Id>(made);
}

Id Table::give(std::string_view item, int count, Id holder) {
    const Value made =
        world.admin("items.create",
                    {{"proto", item}, {"holder", holder != 0 ? holder : self()}, {"count", count}});
    sync();
    return decode<Id>(made);
}

std::int64_t Table::count(std::string_view item, Id holder) {
    return world.admin("items.count", {{"holder", holder != 0 ? holder : self()}, {"proto", item}})
        .as_int();
}

Cell Table::cell(Id entity) {
    const Id of = entity != 0 ? entity : self();
    return world.run([of](Job& job) { return job.entity(of).get(maps::cell); }).value();
}

std::int64_t Table::health(Id critter) {
    return world.admin("combat.status", {{"critter", critter}})["health"].as_int();
}

std::string Table::slot_of(Id item) {
    return world.run([item](Job& job) { return std::string{job.entity(item).slot().view()}; });
}

}  // namespace ui_test
