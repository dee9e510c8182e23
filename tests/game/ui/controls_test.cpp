#include <gtest/gtest.h>

#include "table.hpp"

namespace ui_test {
namespace {

class Controls : public Table, public ::testing::Test {};

TEST_F(Controls, AClickWalksThereOrNextToWhatIsClosed) {
    click(view.to_screen({7, 3}));
    until([&] { return cell() == Cell{7, 3}; });
    pass(Millis{1000});
    click(view.to_screen({15, 3}));
    until([&] { return cell().x == 14; });
}

TEST_F(Controls, TheCritterFollowsAHeldButton) {
    send({.kind = InputEvent::Kind::mouse_down, .at = view.to_screen({4, 5})});
    point_at(view.to_screen({9, 5}));
    until([&] { return cell().x == 8; });
}

TEST_F(Controls, ATapIsOneStepAndAHeldKeyWalksOn) {
    press("s");
    pass(Millis{1500});
    EXPECT_EQ(cell(), (Cell{3, 6}));
    hold("right");
    until([&] { return cell().x == 10; });
    send({.kind = InputEvent::Kind::focus_lost});
    pass(Millis{1500});
    EXPECT_EQ(cell(), (Cell{10, 6}));
}

TEST_F(Controls, KeysSlideAlongAWall) {
    hold("d");
    until([&] { return cell().x == 14; });
    hold("s");
    until([&] { return cell() == Cell{14, 9}; });
}

TEST_F(Controls, KeysKeepAStraightCourseOnHexes) {
    const Value cave = world.admin("maps.find", {{"proto", "cave"}});
    world.admin("critters.transfer",
                {{"critter", self()}, {"map", cave}, {"at", to_value(Cell{10, 18})}});
    pass(Millis{500});
    hold("w");
    until([&] { return cell().y == 2; });
    EXPECT_NEAR(cell().x, 10, 1);
}

TEST_F(Controls, TheMenuReachesWhatLiesUnderACritter) {
    const Id wood = place("wood", {6, 5});
    click_on(spawn("friend", {6, 5}), Button::right);
    click(cat("menu.pick_up.", wood));
    until([&] { return count("wood") == 1; });
}

TEST_F(Controls, WalksUpToAnItemAndPicksItUp) {
    click_on(place("wood", {9, 3}, 4));
    until_shown("+4 Wood");
    EXPECT_EQ(count("wood"), 4);
    EXPECT_EQ(cell().x, 8);
    place("pelt", {10, 4});
    press("g");
    until([&] { return count("pelt") == 1; });
}

TEST_F(Controls, ANewClickEndsTheErrand) {
    click_on(place("wood", {9, 5}));
    pass(Millis{300});
    click(view.to_screen({10, 6}));
    until([&] { return cell() == Cell{10, 6}; });
    pass(Millis{500});
    EXPECT_EQ(count("wood"), 0);
}

TEST_F(Controls, SaysWhenThereIsNoWay) {
    const Id wood = place("wood", {8, 5});
    for (const Cell at : cells_within(Geometry::square, {8, 5}, 1)) {
        if (at == Cell{8, 5}) continue;
        world.admin("maps.block",
                    {{"map", client.mirror().map()->id}, {"at", to_value(at)}, {"flags", 1}});
    }
    sync();
    click_on(wood);
    until_shown("There is no way there.");
    EXPECT_EQ(cell(), (Cell{3, 5}));
}

TEST_F(Controls, GatheringShowsItsRefusalAndThenItsProgress) {
    const Id oak = place("oak", {7, 5});
    click_on(oak);
    until_shown("tool");
    const Id axe = give("axe");
    press("1");
    until([&] { return slot_of(axe) == "hand"; });
    press("e");
    until([&] { return has("bar.action"); });
    press("x");
    until([&] { return !has("bar.action"); });
    EXPECT_EQ(count("wood"), 0);
    pass(Millis{1000});
    click_on(oak);
    until([&] { return count("wood") == 1; });
}

TEST_F(Controls, UsesAnItemOnWhatIsClickedNext) {
    const Id oak = place("oak", {6, 5});
    world.admin("items.set_slot", {{"item", give("axe")}, {"slot", "hand"}});
    sync();
    press("i");
    click("slot.hand", Button::right);
    click("menu.use_on");
    click_on(oak);
    until([&] { return count("wood") == 1; });
}

TEST_F(Controls, FightsToTheEndAndLootsTheCorpse) {
    const Id rat = spawn("rat", {8, 5});
    click_on(rat);
    until_shown("7 / 12");
    until([&] { return health(rat) == 0; });
    pass(Millis{500});
    click_on(rat);
    until([&] { return has("stored.pelt"); });
    click("container.take_all");
    until([&] { return count("pelt") == 2; });
    click(view.to_screen({3, 3}));
    until([&] { return !has("container"); });
}

TEST_F(Controls, ShootsFromAsFarAsTheWeaponReaches) {
    world.admin("items.set_slot", {{"item", give("bow")}, {"slot", "hand"}});
    const Id rat = spawn("rat", {12, 5});
    press("space");
    until([&] { return health(rat) == 0; });
    EXPECT_EQ(cell().x, 6);
}

TEST_F(Controls, PursuesATargetThatWalksOff) {
    const Id rat = spawn("rat", {7, 5});
    click_on(rat);
    world.admin("critters.walk", {{"critter", rat}, {"to", to_value(Cell{13, 10})}});
    until([&] { return health(rat) == 0; });
    EXPECT_GE(cell().x, 11);
}

TEST_F(Controls, AFriendIsAttackedOnlyFromTheMenu) {
    const Id ada = spawn("friend", {4, 5});
    click_on(ada);
    press("space");
    pass(Millis{500});
    EXPECT_FALSE(shows("your side"));
    EXPECT_TRUE(shows("[color=red]Ada"));
    click_on(ada, Button::right);
    click("menu.attack");
    until_shown("They are on your side.");
    EXPECT_EQ(health(ada), 12);
}

TEST_F(Controls, TurningToSomethingElseDropsTheTarget) {
    click_on(spawn("friend", {4, 5}));
    until([&] { return has("target"); });
    click_on(spawn("pony", {6, 5}));
    until([&] { return has("dismount"); });
    EXPECT_FALSE(has("target"));
}

TEST_F(Controls, RidesSteersAndDismounts) {
    const Id pony = spawn("pony", {6, 5});
    click_on(pony);
    until([&] { return has("dismount"); });
    pass(Millis{500});
    click(view.to_screen({10, 3}));
    until([&] { return cell(pony) == Cell{10, 3}; });
    hold("s");
    until([&] { return cell(pony).y == 7; });
    release("s");
    pass(Millis{500});
    click("dismount");
    until([&] { return cell() != cell(pony); });
}

TEST_F(Controls, PushesAndPullsFromTheMenu) {
    const Id cart = place("cart", {4, 5});
    click_on(cart, Button::right);
    EXPECT_TRUE(has("menu.open"));
    click("menu.push");
    until([&] { return cell(cart) == Cell{5, 5}; });
    pass(Millis{500});
    click_on(cart, Button::right);
    click("menu.pull");
    until([&] { return has("let_go"); });
    click(view.to_screen({4, 9}));
    until([&] { return cell(cart).y == 8; });
}

TEST_F(Controls, AScriptsOfferComesFirstAndWaitsForItsReach) {
    std::optional<Cell> talked_at;
    interface.on_offers([&](Id /*entity*/) {
        return std::vector<Offer>{{"talk", "Talk", 2, true, [&] { talked_at = cell(); }}};
    });
    const Id rat = spawn("rat", {9, 5});
    point_at(view.bounds_of(rat).value().centre());
    EXPECT_TRUE(shows("Talk\nRight-click for more"));
    click_on(rat);
    until([&] { return talked_at.has_value(); });
    EXPECT_EQ(talked_at.value().x, 7);
    EXPECT_EQ(health(rat), 12);
}

TEST_F(Controls, TheFallenSeeACountdownAndCannotWalk) {
    world.admin("combat.hurt", {{"critter", self()}, {"amount", 46}});
    until_shown("You are knocked out\nYou come round in 10 s");
    click(view.to_screen({7, 5}));
    pass(Millis{1000});
    EXPECT_EQ(cell(), (Cell{3, 5}));
    world.admin("combat.hurt", {{"critter", self()}, {"amount", 46}});
    until_shown("You have died\nYou return in 3 s");
    until_shown("50 / 50");
    EXPECT_FALSE(shows("died"));
}

}  // namespace
}  // namespace ui_test
