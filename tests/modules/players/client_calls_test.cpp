#include "match.hpp"

namespace online {
namespace {

void ask_to_pick(Match& game, Id viewpoint) {
    game.world().run([&](Job& job) {
        players::ask(job, job.entity(viewpoint), {.patience = Millis{5000}, .context = 42},
                     referee::pick, referee::picked, "a card");
    });
}

std::string next_heard(Match& game) {
    std::vector<std::string> lines;
    game.until([&] { return !(lines = game.heard()).empty(); });
    return join(lines, "; ");
}

TEST(ClientCalls, ArriveTypedAndOnlyIfTheirJobCommits) {
    Match game;
    Client& client = game.join();
    std::vector<std::string> told;
    client.on_call(referee::point,
                   [&](std::string_view what, Cell at) { told.push_back(cat(what, at.x)); });
    const auto point = [&](std::string_view what) {
        game.world().run([&](Job& job) {
            players::tell(job, job.entity(self(client)), referee::point, what, Cell{3, 4});
            if (what == "undone") refuse("no", "no");
        });
    };
    EXPECT_EQ(refusal_code([&] { point("undone"); }), "no");
    EXPECT_EQ(refusal_code([&] { point("\xff"); }), "bad_value");
    point("gold");
    game.until([&] { return !told.empty(); });
    EXPECT_THAT(told, ElementsAre("gold3"));
}

TEST(Questions, AreAnsweredOnceAsAJobEvenAcrossASwap) {
    Match game;
    Client& client = game.join();
    Client& other = game.join();
    game.heard();
    client::Question<std::uint8_t> open;
    client.on_call(referee::pick,
                   [&](client::Question<std::uint8_t> asked, const std::string& what) {
                       EXPECT_EQ(what, "a card");
                       open = asked;
                   });
    ask_to_pick(game, self(client));
    game.until([&] { return open.number != 0; });
    game.world().reload("players");
    game.world().reload("referee");
    EXPECT_EQ(game.refusal_of(other, "players.answer", {open.number, 1}), "unknown_question");
    open.answer(7);
    EXPECT_EQ(next_heard(game), "picked 7 for 42");
    EXPECT_EQ(game.refusal_of(client, "players.answer", {open.number, 8}), "unknown_question");
    game.world().advance(Millis{5000});
    EXPECT_THAT(game.heard(), IsEmpty());
}

TEST(Questions, FailIfDeclinedOrAnsweredBadly) {
    Match game;
    Client& client = game.join();
    game.heard();
    ask_to_pick(game, self(client));
    EXPECT_EQ(next_heard(game), "picked declined for 42");
    for (const View bad : {View{"seven"}, View{300}, View{}}) {
        client.on_call(referee::pick.name,
                       [&](std::int64_t question, View) { client.answer(question, bad); });
        ask_to_pick(game, self(client));
        EXPECT_EQ(next_heard(game), "picked bad_answer for 42");
    }
}

TEST(Questions, WaitOnlySoLongAndOnlySoMany) {
    Match game;
    Client& client = game.join();
    client.on_call(referee::pick.name, [](std::int64_t, View) {});
    game.heard();
    for (std::size_t i = 0; i < players::max_questions; ++i) ask_to_pick(game, self(client));
    EXPECT_EQ(refusal_code([&] { ask_to_pick(game, self(client)); }), "too_many_questions");
    game.world().advance(Millis{4999});
    EXPECT_THAT(game.heard(), IsEmpty());
    game.world().advance(Millis{1});
    EXPECT_EQ(game.heard(), std::vector(players::max_questions, cat("picked timed_out for 42")));
}

TEST(Questions, FailWhenTheClientIsOrGetsDisconnected) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    ask_to_pick(game, self(client));
    game.drop(client);
    EXPECT_THAT(game.heard(), Contains("picked disconnected for 42"));
    ask_to_pick(game, self(client));
    EXPECT_THAT(game.heard(), ElementsAre("picked disconnected for 42"));
}

}  // namespace
}  // namespace online
