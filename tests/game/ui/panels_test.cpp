#include <gtest/gtest.h>

#include "table.hpp"

namespace ui_test {
namespace {

class Panels : public Table, public ::testing::Test {
public:
    bool knows_tanning() {
        return world.admin("research.knows", {{"faction", "folk"}, {"node", "tanning"}}).as_bool();
    }
    void expect_on_screen() {
        const Rect window = Rect::at({}, art.canvas().size());
        for (const std::string& name : widgets.names()) {
            const Rect box = widgets.find(name).value();
            EXPECT_TRUE(window.contains(box.corner()) &&
                        window.contains({box.right(), box.bottom()}))
                << name;
        }
    }
};

TEST_F(Panels, EquipsEatsAndDrops) {
    const Id helmet = give("helmet");
    give("stew", 3);
    world.admin("combat.hurt", {{"critter", self()}, {"amount", 20}});
    click("toolbar.inventory");
    click("item.helmet");
    click("item.helmet");
    until([&] { return !has("item.helmet"); });
    EXPECT_EQ(slot_of(helmet), "head");
    point_at(middle_of("slot.head"));
    until_shown("Armour 2");

    click("item.stew");
    click("inventory.use");
    until([&] { return has("buff.warm"); });
    EXPECT_TRUE(shows("40 / 50"));
    click("inventory.drop_one");
    until([&] { return count("stew") == 1; });
    EXPECT_EQ(count("stew", client.mirror().map()->id), 1);
}

TEST_F(Panels, ANumberPutsThePointedItemInAQuickSlot) {
    give("axe");
    const Id helmet = give("helmet");
    press("i");
    point_at(middle_of("item.helmet"));
    press("4");
    press("i");
    press("4");
    until([&] { return slot_of(helmet) == "head"; });
}

TEST_F(Panels, PutsIntoAContainerAndTakesOneOut) {
    const Id cart = place("cart", {6, 5});
    give("wood", 5);
    click_on(cart);
    until([&] { return has("container"); });
    click("item.wood");
    click("inventory.put");
    until([&] { return has("stored.wood"); });
    click("stored.wood", Button::right);
    until([&] { return count("wood") == 1; });
    EXPECT_EQ(count("wood", cart), 4);
}

TEST_F(Panels, CraftsAsManyAsAreAskedFor) {
    press("c");
    click("recipe.make_axe");
    EXPECT_TRUE(shows("0 / 2"));
    give("wood", 5);
    until_shown("Can make 2");
    click("crafting.most");
    EXPECT_TRUE(shows("5 / 4"));
    click("crafting.craft");
    until([&] { return has("bar.action"); });
    until_shown("+2 Axe");
    EXPECT_EQ(count("wood"), 1);
}

TEST_F(Panels, CraftingOpensOnWhatCanBeMade) {
    world.admin("research.grant", {{"faction", "folk"}, {"node", "tanning"}});
    give("pelt");
    click_on(place("anvil", {6, 5}));
    until_shown("Anvil within reach");
    click("crafting.craft");
    until([&] { return count("helmet") == 1; });
}

TEST_F(Panels, ALongNoticeStaysLonger) {
    interface.notice("Short.");
    interface.notice(std::string(100, 'm'));
    pass(Millis{5000});
    EXPECT_TRUE(shows("mmm") && !shows("Short."));
    until([&] { return !shows("mmm"); });
}

TEST_F(Panels, AStationOpensTheRecipesOfEveryPageAndSaysWhatIsMissing) {
    click_on(place("anvil", {6, 5}));
    until([&] { return has("crafting"); });
    send({.kind = InputEvent::Kind::wheel, .at = middle_of("crafting.recipes"), .wheel = -1000});
    frame();
    EXPECT_TRUE(has("recipe.whittle_9"));
    click("recipe.make_helmet");
    EXPECT_TRUE(shows("Research: Tanning"));
    EXPECT_TRUE(shows("Anvil within reach"));
    give("pelt");
    world.admin("research.grant", {{"faction", "folk"}, {"node", "tanning"}});
    until_shown("Can make 1");
}

TEST_F(Panels, StudiesHandsInAndUpgradesAtABench) {
    press("r");
    until_shown("No research bench is in sight.");
    place("desk", {8, 5});
    give("pelt");
    click("research.study");
    until([&] { return has("bar.study"); });
    EXPECT_EQ(cell().x, 7);
    until_shown("Needs a hand-in");
    EXPECT_FALSE(knows_tanning());
    click("research.submit");
    until_shown("Discovered: Tanning");
    EXPECT_TRUE(knows_tanning());
    give("wood");
    click("research.upgrade");
    until_shown("Desk, tier 2");
}

TEST_F(Panels, ReadsABook) {
    give("manual");
    press("i");
    click("item.manual", Button::right);
    click("menu.read");
    until_shown("You have read: Manual");
    EXPECT_TRUE(knows_tanning());
}

TEST_F(Panels, ChatTakesTheKeysAndReadsNoTags) {
    press("enter");
    press("i");
    press("s");
    type("[color=red]{from}[/color]");
    press("enter");
    until([&] { return !chat.history().empty(); });
    EXPECT_TRUE(shows(": [color=red]{from}[/color]"));
    EXPECT_FALSE(interface.typing() || interface.showing("inventory"));
    pass(Millis{1000});
    EXPECT_EQ(cell(), (Cell{3, 5}));

    type("/");
    type("g hello");
    press("enter");
    until_shown("[all] ");
    press("enter");
    press("up");
    EXPECT_TRUE(shows("/g hello"));
    press("escape");
    EXPECT_FALSE(interface.typing() || interface.showing("menu"));
}

TEST_F(Panels, TextsAndRefusalsComeFromThePack) {
    art.language().set("de", {{"ui.inventory", "Gepäck"},
                              {"refusal.needs_tool", "Werkzeug fehlt"},
                              {"ui.day_phase.day", "Tag"}});
    click_on(place("oak", {4, 5}));
    until_shown("Werkzeug fehlt");
    EXPECT_TRUE(shows("Gepäck") && shows("Crafting") && shows(" · Tag"));
    until([&] { return !shows("Werkzeug"); });
}

TEST_F(Panels, EscapeClosesOneThingAtATimeAndThenOpensTheMenu) {
    std::optional<bool> quit;
    interface.on_leave([&](bool for_good) { quit = for_good; });
    press("i");
    press("h");
    press("escape");
    EXPECT_TRUE(!has("help") && has("inventory"));
    press("escape");
    EXPECT_TRUE(!has("menu") && !has("inventory"));
    press("escape");
    click("menu.log_out");
    EXPECT_EQ(quit, false);
}

TEST_F(Panels, TheDebugOverlayShowsTheRoundTripAndTheCell) {
    press("f3");
    EXPECT_TRUE(view.debug());
    const Millis round_trip = std::chrono::ceil<Millis>(client.clock().round_trip());
    EXPECT_GT(round_trip, Millis{0});
    EXPECT_TRUE(shows(cat("Round trip\n", round_trip.count(), " ms\n")));
    EXPECT_TRUE(shows("[3, 5]"));
}

TEST_F(Panels, FitEveryWindowSideBySide) {
    press("i");
    for (const Vec size :
         {Vec{640, 480}, Vec{800, 600}, Vec{1280, 720}, Vec{1080, 1920}, Vec{3840, 2160}}) {
        frontend.renderer().resize(size);
        for (const char* panel : {"help", "menu", "research", "crafting"}) {
            ASSERT_TRUE(interface.show(panel));
            sync();
            sync();
            expect_on_screen();
        }
        const Rect crafting = widgets.find("crafting").value();
        EXPECT_FALSE(crafting.overlaps(widgets.find("inventory").value())) << size.x;
        EXPECT_FALSE(crafting.overlaps(widgets.find("quick.1").value())) << size.x;
        EXPECT_FALSE(widgets.find("chat.input").value().overlaps(widgets.find("quick.1").value()))
            << size.x;
    }
}

TEST_F(Panels, CoverNeitherBuffsNorWhatScriptsDrawInASmallWindow) {
    Rect free;
    interface.on_draw([&](const Rect& room) { free = room; });
    frontend.renderer().resize({800, 600});
    press("c");
    click("recipe.make_axe");
    const Vec button = middle_of("crafting.craft");
    world.admin("combat.consume", {{"actor", self()}, {"item", give("stew")}});
    until([&] { return has("buff.warm"); });
    EXPECT_FALSE(widgets.find("crafting")->overlaps(widgets.find("buff.warm").value()));
    EXPECT_EQ(middle_of("crafting.craft"), button);
    press("i");
    EXPECT_FALSE(widgets.find("inventory")->overlaps(free));
    EXPECT_GT(free.height, 100);
}

TEST(AbsentModules, AreNoticedThoughThePlayerDoesNothing) {
    Table table{"crafting: "};
    ASSERT_TRUE(table.has("toolbar.crafting"));
    table.world.admin("modules.unload", {{"name", "crafting"}});
    table.until([&] { return !table.has("toolbar.crafting"); });
    table.world.admin("modules.load", {{"name", "crafting"}});
    table.until([&] { return table.has("toolbar.crafting"); });
}

TEST(AbsentModules, AreNotOfferedUntilTheyAreLoaded) {
    Table table{""};
    EXPECT_EQ(
        table.widgets.names(),
        (std::vector<std::string>{"portrait", "quick.1", "quick.2", "quick.3", "quick.4", "quick.5",
                                  "quick.6", "toolbar.inventory", "toolbar.help", "toolbar.menu"}));
    table.press("c");
    table.press("enter");
    EXPECT_FALSE(table.has("crafting") || table.interface.typing() ||
                 table.interface.show("research"));
    table.click_on(table.place("wood", {6, 5}));
    table.until([&] { return table.count("wood") == 1; });

    table.world.admin("modules.load", {{"name", "crafting"}});
    table.until([&] { return table.has("toolbar.crafting"); });
    table.press("c");
    table.world.admin("modules.unload", {{"name", "crafting"}});
    table.until([&] { return !table.has("crafting") && !table.has("toolbar.crafting"); });
}

TEST(Rounds, AreJoinedVotedOnAndCountedDown) {
    Table table{"combat: , rounds: {mode: duel}"};
    table.until_shown("The round starts once 1 are ready.");
    table.click("round.ready");
    table.until_shown("Map vote  4 s");
    table.click("arena.ring");
    table.until_shown("Votes: 1");
    table.until_shown("Round 1");
    EXPECT_EQ(table.client.mirror().map()->proto, "ring");
    EXPECT_FALSE(table.has("round"));
    table.world.admin("rounds.score", {{"team", "red"}, {"points", 3}});
    table.until_shown("Red 3");
    table.world.admin("rounds.end", {{"winner", "red"}});
    table.until_shown("Red wins");
    EXPECT_TRUE(table.has("round"));
}

}  // namespace
}  // namespace ui_test
