// Critters and items, and what is written over them.
#include <strake/api/actions.hpp>
#include <strake/api/critters.hpp>

#include "viewer.hpp"

namespace viewer {
namespace {

constexpr Color name_color = Color::rgb(0xf4eedc);
constexpr Color focus_color = Color::rgb(0xffe08a);
constexpr Color speech_color = Color::rgb(0x2a2218);
constexpr Color damage_color = Color::rgb(0xffe070);

class Shown : public Viewing {
public:
    Shown() {
        admin("worldsim.set_time", {{"when", "noon"}});
        enter(map_with(""));
    }

    Vec feet(Id entity) { return view.screen_of(entity).value_or(Vec{-1, -1}); }
    Color color_of(Id entity, Vec off = {0, -10}) {
        return frontend.renderer().color_at(feet(entity) + off);
    }
    /// How many points of the row where a bar would be are red.
    int health_bar(Id entity) {
        int filled = 0;
        for (int x = -30; x < 30; ++x) {
            const Color color = color_of(entity, {static_cast<float>(x) + 0.5F, -47.5F});
            filled += color.r > 2 * color.b ? 1 : 0;
        }
        return filled;
    }
};

TEST_F(Shown, TheOwnCritterWalksAtOnceAndOthersByTheClock) {
    const Id other = spawn({16, 16});
    EXPECT_EQ(color_of(id), red);
    admin("critters.walk", {{"critter", other}, {"to", to_value(Cell{16, 22})}});
    exchange();
    movement.walk({22, 20}, now);
    now += 125ms;
    frame();
    EXPECT_EQ(feet(id), (view.to_screen({20, 20}) + Vec{16, 0}));
    EXPECT_EQ(feet(other), (view.to_screen({16, 16}) + Vec{0, 16}));
    EXPECT_EQ(color_of(id), yellow);
    now += 375ms;
    frame();
    EXPECT_EQ(color_of(id), red);
}

TEST_F(Shown, TheForemostSpriteIsHitAndTheOwnCritterLast) {
    const Id back = spawn({22, 20});
    const Id front = spawn({22, 21});
    EXPECT_EQ(view.hit(feet(back) - Vec{0, 4}).entity, front);
    EXPECT_EQ(view.hit(feet(back) - Vec{0, 30}).entity, back);
    EXPECT_EQ(view.hit(feet(back) - Vec{0, 30}).cell, (Cell{22, 19}));
    EXPECT_EQ(view.hit(feet(front) + Vec{14, 14}).entity, front);
    EXPECT_EQ(view.hit(feet(front) + Vec{20, 0}).entity, std::nullopt);
    EXPECT_EQ(view.hit(feet(id) - Vec{0, 4}).entity, id);
    const Id torch = give("torch", map, Cell{20, 20});
    EXPECT_EQ(view.hit(feet(id) - Vec{0, 4}).entity, torch);
    EXPECT_EQ(color_of(id, {0, -4}), red);

    admin("items.destroy", {{"item", torch}});
    exchange();
    EXPECT_EQ(view.hit(feet(id) - Vec{0, 4}).entity, id);
    EXPECT_EQ(view.screen_of(torch), std::nullopt);
}

TEST_F(Shown, OfTwoOnACellTheOneWithANameIsInFront) {
    const Id named = spawn({22, 20});
    game.world().run([&](Job& job) { job.entity(named).set(critters::name, "Maren"); });
    spawn({22, 20});
    EXPECT_EQ(view.hit(feet(named) - Vec{0, 10}).entity, named);
}

TEST_F(Shown, ACritterDwindlesTowardsTheLimitOfSight) {
    game.world().run([&](Job& job) { job.entity(id).set(maps::sight, 6); });
    const Id near = spawn({24, 20});
    const Id far = spawn({25, 20});
    const Id farthest = spawn({26, 20});
    pass(1s);
    EXPECT_EQ(color_of(near), blue);
    // The floor is white.
    EXPECT_NEAR(color_of(far).r, 0.35 * 255, 3);
    EXPECT_NEAR(color_of(farthest).r, 0.7 * 255, 3);
}

TEST_F(Shown, TheOwnNameGivesWayToTheHealthBar) {
    constexpr Color own_color = Color::rgb(0xc8ecb8);
    game.world().run([&](Job& job) { job.entity(id).set(critters::name, "Ada"); });
    exchange();
    EXPECT_EQ(letters_in(own_color), 3);
    admin("combat.hurt", {{"critter", id}, {"amount", 1}});
    exchange();
    EXPECT_EQ(letters_in(own_color), 0);
}

TEST_F(Shown, ABlowIsSeenHeardAndCountedAndTheDeadLie) {
    const Id other = spawn({21, 20});
    EXPECT_EQ(health_bar(other), 0);
    game.call(player, "combat.attack", {other});
    exchange();
    EXPECT_EQ(letters_in(damage_color), 1);
    EXPECT_EQ(art.particles().bursts(), 1);
    ASSERT_EQ(frontend.played().size(), 1);
    EXPECT_GT(frontend.played()[0].pan, 0);
    pass(350ms);
    EXPECT_EQ(color_of(id), cyan);
    pass(1s);
    EXPECT_EQ(color_of(id), red);
    EXPECT_EQ(letters_in(damage_color), 0);
    // 7 of 10, in a bar of 40.
    EXPECT_EQ(health_bar(other), 28);

    admin("combat.hurt", {{"critter", other}, {"amount", 7}});
    pass(2s);
    EXPECT_EQ(color_of(other), green);
    EXPECT_EQ(health_bar(other), 0);
}

TEST_F(Shown, AProjectileFliesBetweenTheCellsAndCannotBeClicked) {
    const Id other = spawn({26, 20});
    give("sling", id, {}, "hand");
    game.call(player, "combat.attack", {other});
    pass(250ms);
    const auto things = player.mirror().children(map);
    ASSERT_EQ(things.size(), 3);
    const Id stone = things.back()->id;
    EXPECT_NEAR(feet(stone).x - feet(id).x, 2.5 * 32, 1);
    EXPECT_EQ(color_of(stone, {}), green);
    EXPECT_EQ(view.hit(feet(stone)).entity, std::nullopt);
    pass(1s);
    EXPECT_EQ(view.screen_of(stone), std::nullopt);
}

TEST_F(Shown, ARiderSitsOnItsMountAndDoesNotWalk) {
    const Id mount = spawn({21, 20});
    admin("critters.attach", {{"critter", id}, {"carrier", mount}});
    admin("critters.walk", {{"critter", mount}, {"to", to_value(Cell{28, 20})}});
    pass(600ms);
    EXPECT_EQ(feet(id), (feet(mount) - Vec{0, 12}));
    EXPECT_EQ(color_of(id), red);
    EXPECT_EQ(color_of(mount, {0, -4}), blue);
}

TEST_F(Shown, TheMapStaysThroughASwapAndALostConnection) {
    const Id other = spawn({23, 20});
    view.set_zoom(2);
    game.world().reload("maps");
    player.drop();
    game.until([&] {
        frame();
        EXPECT_EQ(color_of(other), blue);
        return player.state() == client::State::online && player.gate() == players::Gate::ready;
    });
    pass(300ms);
    EXPECT_EQ(color_of(other), blue);
    EXPECT_EQ(view.zoom(), 2);
}

TEST_F(Shown, ALargerWindowZoomsInAndLabelsCanGrowWithIt) {
    const Id other = spawn({22, 20});
    admin("combat.hurt", {{"critter", other}, {"amount", 1}});
    frontend.renderer().resize({1280, 960});
    view.set_label_scale(2);
    pass(2s);
    EXPECT_EQ(view.zoom(), 2);
    // The left end of a bar that is twice 40 points wide.
    const Color end = color_of(other, {-38, -95});
    EXPECT_GT(end.r, 2 * end.b);
    EXPECT_EQ(color_of(other, {-44, -95}), white);
}

TEST_F(Shown, WhatIsHeldGoesWithItsHolder) {
    const Vec hand{14, -16};
    const Id torch = give("torch", id, {}, "hand");
    EXPECT_EQ(color_of(id, hand), green);
    admin("items.set_slot", {{"item", torch}, {"slot", "pocket"}});
    exchange();
    EXPECT_EQ(color_of(id, hand), white);
}

TEST_F(Shown, ATimedActionHasItsAnimationAndItsBeat) {
    const Id other = spawn({22, 20});
    game.world().run([&](Job& job) {
        job.call(actions::start, job.entity(other), "dig", Millis{1200}, std::nullopt);
    });
    for (int step = 0; step < 11; ++step) pass(100ms);
    EXPECT_EQ(color_of(other), yellow);
    EXPECT_EQ(frontend.played().size(), 3);
    pass(1s);
    EXPECT_EQ(color_of(other), blue);
    EXPECT_EQ(frontend.played().size(), 3);
}

TEST_F(Shown, NamesAndSpeechAreWrittenAsTheyStand) {
    const Id other = spawn({23, 20});
    EXPECT_EQ(letters_in(name_color), 0);
    view.set_cursor(feet(other) - Vec{0, 10});
    frame();
    EXPECT_EQ(letters_in(focus_color), std::string_view{"Villager"}.size());
    view.set_cursor({});

    const std::string typed = "[color=red]Bo";
    game.world().run([&](Job& job) { job.entity(other).set(critters::name, typed); });
    view.say(other, "first", now);
    view.say(other, typed, now);
    exchange();
    EXPECT_EQ(letters_in(name_color), typed.size());
    EXPECT_EQ(letters_in(speech_color), typed.size());
    view.say(id, std::string(100'000, 'a'), now);
    pass(5s);
    EXPECT_EQ(letters_in(speech_color), 161);
    pass(10s);
    EXPECT_EQ(letters_in(speech_color), 0);
}

class ShownWithoutGameplay : public Viewing {
public:
    ShownWithoutGameplay() : Viewing({.has_gameplay = false}) {}
};

TEST_F(ShownWithoutGameplay, ItIsAlwaysDayAndAModulesNameMayMeanSomethingElse) {
    enter(map_with(""));
    ASSERT_EQ(player.mirror().self()->get(Name{"combat.health"}).as_text(), "rude");
    EXPECT_EQ(color_at({20, 20}, {0, -10}), red);
    EXPECT_EQ(color_at({26, 26}), white);
}

TEST_F(Shown, AnUnknownLookOrAStrangeEventDoesNoHarm) {
    const Id first = spawn({22, 20}, "stranger");
    spawn({24, 20}, "stranger");
    EXPECT_EQ(color_of(first, {-10, -22}), Color::rgb(0xff00ff));
    EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("'stranger'")));
    for (const char* event : {"combat.hurt", "combat.attack"}) {
        for (const Value& data : {Value{"text"}, Value::map({{"damage", "much"}, {"weapon", 3}})}) {
            admin("replication.show", {{"entity", first}, {"event", event}, {"data", data}});
            admin("replication.show", {{"entity", map}, {"event", event}, {"data", data}});
        }
    }
    exchange();
    EXPECT_EQ(letters_in(damage_color), 0);
    EXPECT_EQ(frontend.played().size(), 4);
}

}  // namespace
}  // namespace viewer
