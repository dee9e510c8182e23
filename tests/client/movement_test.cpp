#include <algorithm>
#include <cmath>
#include <random>

#include <gtest/gtest.h>
#include <poll.h>

#include <strake/api/critters.hpp>
#include <strake/client/movement.hpp>

#include "online.hpp"

namespace online {
namespace {

using namespace std::chrono_literals;

/// The player starts on [1, 5] and takes 250 ms for a step. Time passes only in `pass`, and bytes
/// travel only in `exchange`, so a test decides how late each request is.
class Predicting : public ::testing::Test {
public:
    Predicting() { await_terrain(movement); }

    void await_terrain(client::Movement& whose) {
        game.until([&] {
            whose.update(now);
            return whose.surroundings().terrain() != nullptr;
        });
    }
    void exchange() {
        game.call(player, "probe.actor");
        movement.update(now);
    }
    /// Draws a frame every 10 ms, and returns the least and the most that one moved right.
    std::pair<double, double> pass(Millis time) {
        std::pair range{0.0, 0.0};
        for (const Millis end = now + time; now < end;) {
            game.world().advance(10ms);
            now += 10ms;
            movement.update(now);
            const double x = shown().point.x;
            const double moved = x - std::exchange(drawn_x, x);
            range = {std::min(range.first, moved), std::max(range.second, moved)};
        }
        return range;
    }
    void pass_smoothly_rightwards(Millis time) {
        const auto [least, most] = pass(time);
        EXPECT_GE(least, -1e-9);
        EXPECT_LE(most, 0.05);
    }
    client::Placement shown() { return movement.placement(id, now).value_or(client::Placement{}); }
    Pose on_server() {
        return decode<Pose>(game.world().admin("critters.pose", {{"critter", id}}));
    }
    void expect_agreed(const Pose& pose) {
        exchange();
        EXPECT_EQ(to_json(to_value(shown().pose)), to_json(to_value(pose)));
        EXPECT_EQ(to_json(to_value(on_server())), to_json(to_value(pose)));
        EXPECT_EQ(shown().point, point_of(Geometry::square, pose.cell, pose.offset));
        EXPECT_FALSE(shown().walking);
        EXPECT_FALSE(player.mirror().self()->get(critters::plan));
    }
    Id villager(Cell at) {
        return decode<Id>(game.world().admin(
            "critters.create",
            {{"proto", "villager"}, {"map", game.map("field")}, {"at", to_value(at)}}));
    }
    void block(Cell at) {
        game.world().admin("maps.block",
                           {{"map", game.map("field")}, {"at", to_value(at)}, {"flags", 1}});
    }

    Game game;
    Client& player = game.guest({1, 5});
    Id id = self(player);
    client::Movement movement{player};
    Millis now = game.world().run([](Job& job) { return job.now(); });
    double drawn_x = 1;
};

TEST_F(Predicting, SetsOffAtOnceAndTheServersLaterPlanCausesNoJolt) {
    EXPECT_TRUE(movement.walk({5, 5}, now, Offset{200, 0}));
    pass_smoothly_rightwards(100ms);
    EXPECT_NEAR(shown().point.x, 1.4, 1e-9);
    EXPECT_EQ(on_server().offset, Offset{});
    exchange();
    EXPECT_TRUE(movement.settled());
    pass_smoothly_rightwards(950ms);
    EXPECT_NEAR(shown().point.x, 5.2, 1e-9);
    pass_smoothly_rightwards(100ms);
    expect_agreed({{5, 5}, {200, 0}, 90});
}

TEST_F(Predicting, ReportsItsArrivalBeforeTheNextAction) {
    movement.walk({3, 5}, now);
    pass(40ms);
    exchange();
    pass(460ms);
    EXPECT_EQ(on_server().offset, (Offset{-160, 0}));
    expect_agreed({{3, 5}, {}, 90});
}

TEST_F(Predicting, StaysWhereItStoppedHoweverLateTheServerHears) {
    movement.walk({30, 5}, now);
    exchange();
    pass(300ms);
    movement.stop(now);
    EXPECT_EQ(pass(2s), std::pair(0.0, 0.0));
    EXPECT_EQ(on_server().cell.x, 10);
    exchange();
    EXPECT_EQ(pass(2s), std::pair(0.0, 0.0));
    expect_agreed({{2, 5}, {200, 0}, 90});
}

TEST_F(Predicting, ALagSpikeLosesNoWalkAndDragsNobodyBack) {
    movement.walk({4, 5}, now);
    pass_smoothly_rightwards(1s);
    movement.walk({12, 5}, now);
    pass_smoothly_rightwards(1s);
    exchange();
    EXPECT_EQ(on_server().cell.x, 1);
    pass_smoothly_rightwards(1500ms);
    exchange();
    pass_smoothly_rightwards(1250ms);
    expect_agreed({{12, 5}, {}, 90});
}

TEST_F(Predicting, AClockThatIsSetBackALittleMovesNobodyBack) {
    movement.walk({9, 5}, now);
    exchange();
    pass(500ms);
    now -= 80ms;
    pass_smoothly_rightwards(300ms);
    EXPECT_NEAR(shown().point.x, 3.88, 1e-9);
}

TEST_F(Predicting, NoPatternOfClicksAndDelaysMovesItAwayFromItsGoal) {
    std::mt19937 random{12};
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    // Along one row there is one way, so any step back is the network's doing.
    const auto place = [&] {
        return point_of(Geometry::square, shown().pose.cell, shown().pose.offset).x;
    };
    double goal = 1;
    double nearest = 0;
    bool is_stopped = false;
    for (int turn = 0; turn < 250; ++turn) {
        const int choice = below(10);
        if (choice < 4) {
            const Cell to{below(20), 5};
            goal = to.x;
            ASSERT_TRUE(movement.walk(to, now));
        } else if (choice < 5) {
            goal = place();
            movement.stop(now);
        } else if (choice < 8) {
            exchange();
        }
        if (choice < 5) {
            nearest = std::abs(place() - goal);
            is_stopped = choice == 4;
        }
        const int frames = 1 + below(choice < 8 ? 15 : 90);
        for (int frame = 0; frame < frames; ++frame) {
            pass(10ms);
            const double away = std::abs(place() - goal);
            // A stop may be moved to within `max_goal_offset` of a centre, and a walk to a cell
            // that the server is in already ends where it is.
            ASSERT_LE(away, std::max(nearest + 0.061, is_stopped ? 0 : 0.5)) << "turn " << turn;
            nearest = std::min(nearest, away);
        }
    }
}

TEST_F(Predicting, AStopOffTheServersRouteIsWalkedToUnlessTheWayIsClosed) {
    const auto turn_back_and_stop_unheard = [&] {
        game.teleport(id, "field", {1, 5});
        exchange();
        movement.walk({9, 5}, now);
        pass(2s);
        movement.walk({0, 5}, now);
        pass(500ms);
        movement.stop(now);
    };
    turn_back_and_stop_unheard();
    exchange();
    exchange();
    EXPECT_EQ(pass(2s), std::pair(0.0, 0.0));
    expect_agreed({{7, 5}, {}, 270});

    turn_back_and_stop_unheard();
    for (int y = 0; y < 9; ++y) block({4, y});
    exchange();
    pass(200ms);
    expect_agreed({{1, 5}, {}, 270});
}

TEST_F(Predicting, WalksBackInsteadOfJumpingToWhereTheServerStillHasIt) {
    movement.walk({0, 5}, now);
    pass(250ms);
    movement.walk({1, 5}, now);
    exchange();
    pass_smoothly_rightwards(300ms);
    EXPECT_EQ(shown().point, (Point{1, 5}));
}

TEST_F(Predicting, ThePlanForAnOlderRequestIsIgnored) {
    movement.walk({1, 0}, now);
    player.flush();
    // The answer to the first request is read while the second is still unsent.
    movement.walk({9, 5}, now);
    while (!player.mirror().self()->get(critters::plan)) {
        pollfd socket{player.descriptor(), POLLIN, 0};
        ASSERT_EQ(::poll(&socket, 1, 60'000), 1);
        player.service(true);
    }
    pass_smoothly_rightwards(200ms);
    EXPECT_NEAR(shown().point.x, 1.8, 1e-9);
    exchange();
    pass_smoothly_rightwards(3s);
    expect_agreed({{9, 5}, {}, 90});
}

TEST_F(Predicting, GoesRoundWhatItKnowsToBlock) {
    block({2, 5});
    const Id ox = villager({2, 4});
    game.world().run([&](Job& job) { job.entity(ox).set(maps::blocks_walking, true); });
    exchange();
    EXPECT_FALSE(movement.walk({2, 5}, now));
    EXPECT_TRUE(movement.walk({3, 5}, now));
    pass(250ms);
    EXPECT_EQ(shown().pose.cell, (Cell{1, 6}));
}

TEST_F(Predicting, GlidesToWhereTheServerStoppedIt) {
    movement.walk({9, 5}, now);
    exchange();
    block({3, 5});
    pass(500ms);
    exchange();
    EXPECT_NEAR(shown().point.x, 3, 1e-9);
    EXPECT_GT(pass(client::glide_time).first, -0.07);
    expect_agreed({{2, 5}, {}, 90});
}

TEST_F(Predicting, FollowsAChangeOfSpeed) {
    movement.walk({9, 5}, now);
    pass(50ms);
    exchange();
    pass(200ms);
    game.world().admin("critters.set_speed", {{"critter", id}, {"speed", 1}});
    exchange();
    pass_smoothly_rightwards(1s);
    EXPECT_NEAR(shown().point.x, 3, 0.002);
}

TEST_F(Predicting, ATeleportEndsThePredictionAndWhatWasAskedBeforeIt) {
    for (const char* map : {"field", "cave"}) {
        movement.walk({9, 5}, now);
        pass(200ms);
        game.teleport(id, map, {2, 4});
        exchange();
        await_terrain(movement);
        EXPECT_EQ(shown().point, (Point{2, 4}));
        pass(1s);
        expect_agreed({{2, 4}, {}, 180});
    }
}

TEST_F(Predicting, AResendDropsTheLead) {
    movement.walk({9, 5}, now);
    pass(200ms);
    exchange();
    game.world().admin("critters.resend", {{"critter", id}});
    exchange();
    EXPECT_EQ(shown().point, (Point{1, 5}));
    EXPECT_TRUE(shown().walking);
}

TEST_F(Predicting, TurnsAtOnceAndTakesItsRidersAlong) {
    const Id rider = villager({1, 5});
    game.world().admin("critters.attach", {{"critter", rider}, {"carrier", id}});
    exchange();
    movement.face(-90, now);
    EXPECT_EQ(shown().pose.facing, 270);
    expect_agreed({{1, 5}, {}, 270});
    movement.walk({9, 5}, now);
    pass(250ms);
    EXPECT_EQ(movement.placement(rider, now).value_or(client::Placement{}).point, (Point{2, 5}));
}

TEST_F(Predicting, AgreesWithTheServerOnEachHexLayoutThatAReloadBrings) {
    for (const Geometry layout :
         {Geometry::hex_x_odd, Geometry::hex_y_even, Geometry::hex_x_even, Geometry::hex_y_odd}) {
        const std::string_view name = name_of(layout);
        SCOPED_TRACE(name);
        game.teleport(id, "field", {1, 5});
        exchange();
        std::string file = map_file(40, 10, 4);
        const std::string_view square = "'orthogonal'";
        file.replace(file.find(square), square.size(),
                     cat("'hexagonal' hexsidelength='4' staggeraxis='", name.substr(4, 1),
                         "' staggerindex='", name.substr(6), "'"));
        game.folder().write("open.tmx", file);
        game.world().reload("content");
        game.until([&] {
            movement.update(now);
            const client::Terrain* terrain = movement.surroundings().terrain();
            return terrain != nullptr && terrain->grid()->geometry() == layout;
        });
        ASSERT_EQ(shown().point, centre_of(layout, {1, 5}));

        // Round the wall, and on from a stop between two centres.
        for (const Millis time : {1100ms, 4000ms}) {
            ASSERT_TRUE(movement.walk({7, 6}, now, Offset{-200, 100}));
            exchange();
            for (const Millis end = now + time; now < end;) {
                pass(100ms);
                const Pose pose = on_server();
                ASSERT_EQ(shown().point, point_of(layout, pose.cell, pose.offset));
            }
            movement.stop(now);
            exchange();
        }
        EXPECT_EQ(on_server().cell, (Cell{7, 6}));
    }
}

TEST_F(Predicting, OthersMoveByTheGameClockAndLateNewsIsSmoothed) {
    const Id other = villager({3, 3});
    const auto seen = [&] { return movement.placement(other, now).value_or(client::Placement{}); };
    exchange();
    EXPECT_EQ(seen().point, (Point{3, 3}));
    game.world().admin("critters.walk", {{"critter", other}, {"to", to_value(Cell{3, 8})}});
    pass(100ms);
    exchange();
    EXPECT_NEAR(seen().point.y, 3, 1e-9);
    pass(200ms);
    EXPECT_NEAR(seen().point.y, 4.2, 1e-9);
    EXPECT_EQ(seen().pose.facing, 180);
    EXPECT_TRUE(seen().walking);
    game.teleport(other, "field", {4, 4});
    exchange();
    EXPECT_EQ(seen().point, (Point{4, 4}));
    game.teleport(other, "cave", {4, 4});
    exchange();
    EXPECT_FALSE(movement.placement(other, now));
}

}  // namespace
}  // namespace online
