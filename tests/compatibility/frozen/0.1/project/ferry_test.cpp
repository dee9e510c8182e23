// Frozen: never edit. If it stops compiling or passing, the change to Strake is the fault.
#include "ferry.hpp"

#include <strake/client/client.hpp>
#include <strake/client/in_process.hpp>
#include <strake/embedded.hpp>
#include <strake/endpoint.hpp>
#include <strake/testing/game.hpp>

namespace {
using namespace ferry;
using strake::testing::Game, strake::testing::Player, strake::testing::TempFolder;

int times_heard(Game& game, const std::string& what) {
    return game.run([&](Job& job) { return job.world().get(heard, what).value_or(0); });
}

TEST(OldModule, ServesAPlayerThroughASwapAndARestart) {
    Game game{{.config = "server.yaml"}};
    Player ada{game};
    EXPECT_EQ(ada.call("ferry.board", {"upper"}), 6);
    EXPECT_EQ(ada.self().get(trips), 1);
    EXPECT_EQ(ada.self().get(ticket)->deck, Deck::upper);
    EXPECT_EQ(ada.shown().at(0).event, "ferry.horn");
    const auto told = ada.told();
    EXPECT_EQ(told.at(0).args, Value::list({Value::list({4, 1})}));
    ada.answer(told.at(1).question, true);
    EXPECT_EQ(times_heard(game, "boarded for 6"), 1);
    EXPECT_EQ(times_heard(game, "answered 6"), 1);
    EXPECT_EQ(game.admin("status")["ferry_fares"], 6);
    EXPECT_REFUSED(game.admin("items.create", {{"proto", "anchor"}, {"holder", ada.id()}}), "too_heavy");

    game.reload("ferry");
    EXPECT_EQ(game.admin("ferry.drain"), Value::list({1, "trip"}));
    ada.call("players.set", {"ferry.mood", 0});
    EXPECT_REFUSED(ada.call("ferry.board"), "sulking");
    EXPECT_TRUE(ada.differences().empty());

    game.restart();
    ada.resume();
    game.advance(Millis{1000});
    EXPECT_EQ(times_heard(game, "sailed"), 1);
    EXPECT_EQ(ada.self().get(trips), 1);
    for (const char* line : {"the ferry is in", "the ferry runs", "the ferry is laid up"})
        EXPECT_NE(game.log().find(line), std::string::npos) << line;
}

TEST(OldModule, GetsTheAnswersThatItGotFromTheSdk) {
    Game game{{.config = "server.yaml", .set = {"ferry.fare=2"}, .seed = 7}};
    Player ada{game};
    Value survey = game.admin("ferry.survey", {{"passenger", ada.id()}, {"speed", 55}});
    const Id ship = decode<Id>(survey.erase("ship"));
    EXPECT_EQ(survey, Value::map({{"speed", 55}, {"load", 40}, {"crew", Value::list({true, 1})},
        {"place", Value::list({true, "davit", true, true, "skiff", 1})},
        {"inherited", Value::list({70, 70})}, {"key", true}, {"gone", true},
        {"timer", Value::list({500, true, false})}, {"refusal", "afloat"}, {"undone", true},
        {"origin", "ferry.survey"}, {"chance", 3}, {"token", true}, {"declared", 9.0},
        {"steps", Value::list({2, 5})}, {"collection", "north"}, {"where", "live"}}));
    game.advance(Millis{2500});
    for (const char* what : {"posted", "scrapped", "charted"}) EXPECT_EQ(times_heard(game, what), 1) << what;
    EXPECT_GT(game.run([&](Job& job) { return job.entity(ship).get(rocked); }), 0);
    EXPECT_EQ(game.admin("ferry.chart", {{"text", "[1, a]"}}),
              Value::list({Value::list({1, "a"}), 1, false}));
    EXPECT_EQ(game.admin_with("ferry.echo", Value::list({1.5})), 1.5);
}

TEST(OldAbi, AModuleOfTheFirstVersionLoadsAndWorks) {
    Game game{{.config = "server.yaml"}};
    const auto call = [&](const char* name, int amount) { return game.admin(name, {{"amount", amount}}); };
    EXPECT_EQ(call("tally.add", 1), 102);
    EXPECT_EQ(call("tally.survey", 0), 1000);
    EXPECT_EQ(call("tally.submit", 3), 128);
    game.settle();
    game.reload("tally");
    game.restart();
    game.advance(Millis{1000});
    EXPECT_EQ(call("tally.add", 0), 154);
    EXPECT_NE(game.log().find("the tally is open"), std::string::npos);
}

TEST(OldClient, PlaysOnAnEmbeddedServerOverEveryTransport) {
    const TempFolder folder;
    EmbeddedServer server{{.config = "server.yaml", .data = folder / "data",
                           .set = {"module_path=['" FERRY_MODULES "']"}, .any_ports = true,
                           .log = [](std::string_view) {}}};
    const auto listening = wire::Endpoint::read(folder / "data");
    for (const wire::Endpoint& endpoint :
         {client::in_process(server), listening, listening.over(wire::Transport::websocket),
          listening.over(wire::Transport::udp)}) {
        client::Client player{endpoint, {.resumes = false}};
        const auto until = [&](const auto& holds) {
            while (!holds() && !player.failure()) client::pump(std::array{&player}, Millis{50});
            return !player.failure();
        };
        std::vector<std::string> events;
        std::optional<client::Reply> reply;
        player.on_event([&](const client::ViewEvent& event) {
            if (event.kind == client::ViewEvent::Kind::happened || event.changes(trips))
                events.push_back(event.name);
        });
        player.on_call(confirm, [&](client::Question<bool> question, std::string_view text) {
            events.emplace_back(text);
            question.answer(true);
        });
        player.guest();
        ASSERT_TRUE(until([&] { return player.gate() == players::Gate::ready; }));
        player.set(mood, 4);
        player.call(board.name, {}, [&](const client::Reply& given) { reply = given; });
        ASSERT_TRUE(until([&] { return reply && events.size() == 3; }));
        EXPECT_EQ(reply->result, 6);
        EXPECT_EQ(events, (std::vector<std::string>{"ferry.trips", "ferry.horn", "Seasick?"}));
        EXPECT_EQ(player.mirror().self()->get(mood), 4);
        EXPECT_EQ(player.mirror().map()->proto, "quay");
        player.quit();
    }
    EXPECT_EQ(server.admin("status")["ferry_fares"], 24);
    EXPECT_TRUE(server.stop());
}

}  // namespace
