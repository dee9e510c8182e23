#include <random>

#include "match.hpp"

namespace online {
namespace {

client::Options eager(Match& game) {
    return {.backoff = {.first = Millis{2}, .longest = Millis{20}},
            .locate = [&game] { return game.endpoint(); }};
}

TEST(Dropped, PlayersLingerInTheWorldAndResumeByToken) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.call(client, "critters.walk", {to_value(Cell{9, 1})});
    game.heard();
    game.drop(client);
    game.world().advance(grace_time - Millis{1});
    EXPECT_EQ(game.listed("presence"), "lingering");
    EXPECT_EQ(game.holder_of(self(client)), game.map("field"));

    EXPECT_EQ(game.refusal_of("players.resume", {"0123"}), "cannot_resume");
    EXPECT_EQ(game.refusal_of("players.resume", {""}), "cannot_resume");
    Client& again = game.connect();
    game.call(again, "players.resume", {login.resume});
    game.expect_at(again, "field", {9, 1});
    game.world().advance(grace_time);
    EXPECT_THAT(game.heard(), ElementsAre("dropped", "logging_in resume", "ready"));
    EXPECT_EQ(game.players(), 1);
}

TEST(Dropped, PlayersLeaveWhenTheirGraceEnds) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.drop(client);
    game.world().advance(grace_time);
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    EXPECT_THAT(game.heard(), Contains("logged_out not_resumed"));
    EXPECT_EQ(game.refusal_of("players.resume", {login.resume}), "cannot_resume");
}

TEST(Resume, WorksBeforeTheServerHasNoticedTheOldSocketDie) {
    Match game;
    RawPeer silent{game.endpoint()};
    silent.greet().call(1, "players.guest");
    const Value login = silent.next(wire::Tag::reply).at(3);
    Client& client = game.connect();
    EXPECT_EQ(game.call(client, "players.resume", {login["resume"]})["critter"], login["critter"]);
    EXPECT_EQ(silent.next(wire::Tag::closed).at(1).as_text(), "taken_over");
    EXPECT_EQ(game.differences(client), "[]");
    EXPECT_EQ(game.players(), 1);
}

TEST(Resume, OfAnEarlierAttemptDoesNotOustALaterOne) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.drop(client);
    Client& earlier = game.connect();
    game.call(earlier, "probe.connection");
    Client& later = game.connect();
    game.call(later, "players.resume", {login.resume});
    EXPECT_EQ(game.refusal_of(earlier, "players.resume", {login.resume}), "busy");
    game.expect_at(later, "field", {1, 1});
}

TEST(Resume, TokensAreInNoLogOrEntityOrOtherView) {
    Match game{{.players = "start_map: field"}};
    RawPeer bystander{game.endpoint()};
    bystander.greet().call(1, "players.guest");
    game.teleport(decode<Id>(bystander.next(wire::Tag::reply).at(3)["critter"]), "field", {2, 2});
    Client& client = game.join();
    const players::Login login = login_of(client);
    bystander.call(2, "players.ready");
    bystander.next(wire::Tag::reply);
    const std::string visible =
        cat(bystander.transcript(), game.world().log(), to_json(game.world().admin("players.list")),
            to_json(game.world().admin("entities.get", {{"id", login.player.id()}})),
            to_json(game.world().admin("entities.get", {{"id", self(client)}})));
    EXPECT_TRUE(contains(bystander.transcript(), login.name));
    EXPECT_FALSE(contains(visible, login.resume));
    EXPECT_FALSE(contains(visible, login.token.value_or("")));
}

TEST(Bans, EndLingeringAndAwayPlayersAtOnce) {
    Match game{{.stored = true, .linger_seconds = 30}};
    const auto ban = [&](std::string_view name) {
        game.world().admin("accounts.ban", {{"name", name}, {"reason", "cheating"}});
    };
    const players::Login away = login_of(game.sign_up("Bob", {.resumes = false}));
    game.restart();
    Client& client = game.sign_up("Alice", {.resumes = false});
    const players::Login lingering = login_of(client);
    game.drop(client);
    ban("Alice");
    ban("Bob");
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    EXPECT_EQ(game.listed("name"), "");
    EXPECT_EQ(game.refusal_of("players.resume", {lingering.resume}), "cannot_resume");
    EXPECT_EQ(game.refusal_of("players.resume", {away.resume}), "cannot_resume");
}

TEST(AutomaticResume, FollowsADropAndRepeatsNoCall) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join({3, 4}, eager(game));
    game.heard();
    std::vector<State> states;
    client.on_progress([&] { states.push_back(client.state()); });
    std::vector<std::string> outcomes;
    const auto take = [&] {
        client.call("referee.take", {1, 1, "left", ""}, [&](const client::Reply& reply) {
            outcomes.push_back(cat(reply.failure.value_or(client::Failure{}).code,
                                   reply.uncertain ? " maybe" : " no"));
        });
    };
    take();
    client.flush();
    std::vector<std::string> heard;
    while (heard.empty()) heard = game.heard();
    client.drop();
    take();
    EXPECT_FALSE(client.failure());
    game.until_ready(client);
    game.expect_at(client, "field", {3, 4});

    EXPECT_THAT(outcomes, ElementsAre("connection_lost maybe", "not_sent no"));
    EXPECT_THAT(heard, ElementsAre("took"));
    EXPECT_THAT(game.heard(), ::testing::Not(Contains("took")));
    EXPECT_EQ(states.front(), State::resuming);
    EXPECT_EQ(states.back(), State::online);
}

TEST(AutomaticResume, FollowsADropAndARestartOnEveryTransport) {
    using enum wire::Transport;
    for (const wire::Transport transport : {websocket, udp, in_process}) {
        SCOPED_TRACE(wire::name_of(transport));
        Match game{{.stored = true, .transport = transport, .linger_seconds = 30}};
        Client& client = game.join({3, 4}, eager(game));
        client.drop();
        game.until_ready(client);
        game.restart();
        game.until([&] { return client.state() == State::resuming; });
        game.until_ready(client);
        game.expect_at(client, "field", {3, 4});
        EXPECT_EQ(client.transport(), transport);
    }
}

TEST(AutomaticResume, FollowsARestartToTheSameViewpoint) {
    Match game{{.stored = true}};
    Client& own = game.join({3, 4}, eager(game));
    Client& borrower = game.join({1, 1}, eager(game));
    Client& spectator = game.join({6, 6}, eager(game));
    const Id critter = self(own);
    const Id npc = game.villager("cave", {5, 5});
    game.world().admin("players.switch", {{"player", self(borrower)}, {"critter", npc}});
    const Id eye = decode<Id>(game.world().admin("players.release", {{"player", self(spectator)}}));
    const auto all_are = [&](State state) {
        return own.state() == state && borrower.state() == state && spectator.state() == state;
    };
    game.stop();
    game.until([&] { return all_are(State::resuming); });
    game.restart();
    game.until([&] { return all_are(State::online); });

    game.expect_at(own, "field", {3, 4});
    game.expect_at(borrower, "cave", {5, 5});
    game.expect_at(spectator, "field", {6, 6});
    EXPECT_EQ(self(own), critter);
    EXPECT_EQ(self(borrower), npc);
    EXPECT_EQ(spectator.mirror().self()->type, "spectator");
    EXPECT_FALSE(game.exists(eye));
}

TEST(AutomaticResume, EndsWhenTheLoginHasOrTheServerStaysAway) {
    Match game;
    Client& forgotten = game.join({1, 1}, eager(game));
    client::Options brief = eager(game);
    brief.backoff.total_time = Millis{50};
    Client& impatient = game.join({1, 1}, brief);
    game.stop();
    EXPECT_EQ(game.cause_of_end(impatient), "gave_up");
    game.restart();
    EXPECT_EQ(game.cause_of_end(forgotten), "cannot_resume");
    EXPECT_EQ(forgotten.state(), State::ended);
}

TEST(Retries, DoubleUpToTheLongestWaitAndThenGiveUp) {
    client::LocalClock::time_point now;
    client::Retries retries{{Millis{100}, Millis{400}, Millis{7}, Millis{10'000}}, now, 1};
    for (const int longest : {100, 200, 400, 400}) {
        ASSERT_TRUE(retries.wait(now));
        EXPECT_GE(retries.due() - now, Millis{longest / 2});
        EXPECT_LE(retries.due() - now, Millis{longest});
        now = retries.due();
        retries.start_attempt(now);
        EXPECT_EQ(retries.due() - now, Millis{7});
    }
    EXPECT_FALSE(retries.wait(now + Millis{10'000}));
}

TEST(Swaps, OfAnyModuleAtAnyMomentCostNobodyTheirPlace) {
    Match game{{.stored = true, .linger_seconds = 30}};
    std::vector<Client*> clients;
    std::vector<Id> critters;
    critters.reserve(6);
    for (int i = 0; i < 6; ++i) {
        critters.push_back(self(*clients.emplace_back(&game.join({i, 2}, eager(game)))));
    }
    game.set_mood("holds spawned");
    Client& waiting = game.connect();
    const Value held = game.call(waiting, "players.guest");

    std::minstd_rand random{7};
    for (const char* module : {"players", "accounts", "networking", "replication", "maps",
                               "critters", "persistence", "content", "referee", "players"}) {
        const std::size_t chosen = random() % clients.size();
        game.world().admin("players.release", {{"player", critters[chosen]}});
        clients[random() % clients.size()]->drop();
        for (auto rounds = random() % 5; rounds > 0; --rounds) client::pump(clients, Millis{1});
        game.world().reload(module);
        game.world().admin("players.switch",
                           {{"player", critters[chosen]}, {"critter", critters[chosen]}});
    }
    game.set_mood("");
    game.world().admin("players.proceed", {{"player", held["player"]}});
    game.until_ready(waiting);
    for (std::size_t i = 0; i < clients.size(); ++i) {
        game.until_ready(*clients[i]);
        game.expect_at(*clients[i], "field", {static_cast<int>(i), 2});
        EXPECT_EQ(self(*clients[i]), critters[i]);
    }
    EXPECT_EQ(game.players(), 7);
}

}  // namespace
}  // namespace online
