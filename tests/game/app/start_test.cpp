// The way in and out, in a game that has neither art nor any gameplay module.
#include <filesystem>
#include <thread>

#include <gmock/gmock.h>

#include "client/online.hpp"
#include "seat.hpp"

namespace {
using namespace seat;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Starting : public ::testing::Test {
protected:
    explicit Starting(const online::Settings& settings = {.stored = true}) : game(settings) {}

    AppOptions options() { return options_for(game.folder() / "data", home.path()); }
    AppOptions as_guest() {
        AppOptions guest = options();
        guest.guest = true;
        return guest;
    }
    void publish(std::string_view path, std::string_view bytes) {
        game.folder().write(cat("published/", path), bytes);
        game.world().admin("updater.publish");
    }
    void make_ada() {
        game.world().admin("accounts.create", {{"name", "Ada"}, {"password", "open sesame"}});
    }

    strake::testing::TempFolder home;
    online::Game game;
};

TEST_F(Starting, UpdatesWithProgressAndThenWearsTheGamesName) {
    game.folder().write("published/large", std::string(3'000'000, 'x'));
    publish("art/login.yaml", "login: {title: Moorland}");
    Seat ada{options()};
    ada.stare();
    ada.until_shown(" of 3.0 MB");
    EXPECT_EQ(ada->screen(), Screen::updating);
    ada.until(Screen::login);
    EXPECT_EQ(ada.frontend().title(), "Moorland");
    EXPECT_EQ(ada->art().files().read("large").value_or("").size(), 3'000'000U);

    // The next start has its name before it has reached the server.
    game.stop();
    Seat again{options()};
    again.until(Screen::trouble);
    EXPECT_THAT(again.shown(), AllOf(HasSubstr("Moorland"), HasSubstr("cannot be reached")));
    game.restart();
    again.click("status.retry");
    again.until(Screen::login);
}

TEST_F(Starting, FilesThatCannotBeVerifiedAreNotUsedButThePlayerMayGoOn) {
    publish("art/login.yaml", "login: {title: Moorland}");
    for (const auto& [key, code] : {std::pair{std::string(64, 'a'), "bad_signature"},
                                    std::pair{std::string{}, "no_release_key"}}) {
        AppOptions remote = as_guest();
        remote.data_folder.clear();
        remote.release_key = key;
        Seat ada{remote};
        ada.until(Screen::trouble);
        EXPECT_EQ(ada->problem()->code, code);
        ada.click("status.skip");
        ada.until(Screen::playing);
        EXPECT_EQ(ada.frontend().title(), "Strake");
    }
}

TEST_F(Starting, RegisteringExplainsEachMistakeAndKeepsWhatWasTyped) {
    make_ada();
    Seat bob{options()};
    bob.click("login.register");
    bob.click("login.enter");
    bob.until_shown("Type your name");
    bob.fill("login.repeat", "another secret");
    bob.log_in("Ada", "a long secret");
    bob.until_shown("The two passwords differ.");
    bob.fill("login.repeat", "a long secret");
    bob.press("enter");
    bob.until_shown("'Ada' is taken");
    EXPECT_THAT(bob.shown(), Not(HasSubstr("a long secret")));
    bob.fill("login.name", "Bob");
    bob.press("enter");
    bob.until(Screen::playing);
    EXPECT_EQ(game.world().admin("players.get", {{"name", "Bob"}})["character"], bob.self());
}

TEST_F(Starting, AWrongPasswordIsExplainedAndTheNameIsRemembered) {
    make_ada();
    {
        Seat ada{options()};
        ada.log_in("Ada", "open barley");
        ada.until_shown("The name or the password is wrong.");
        ada.log_in("Ada", "open sesame");
        ada.until(Screen::playing);
    }
    game.until([&] { return game.players() == 0; });
    Seat ada{options()};
    ada.until(Screen::login);
    // A form may be left for longer than a server lasts.
    game.restart();
    ada->type("open sesame");
    ada.press("enter");
    ada.until(Screen::playing);
    EXPECT_EQ(ada->client()->login()->name, "Ada");
}

TEST_F(Starting, AGuestComesBackAndAnotherDoesNotDisplaceIt) {
    const auto enter_by = [&](std::string_view button) {
        Seat guest{options()};
        guest.click(button);
        guest.until(Screen::playing);
        return guest.self();
    };
    const Id first = enter_by("login.guest");
    EXPECT_NE(enter_by("login.stranger"), first);
    EXPECT_EQ(enter_by("login.guest"), first);
    namespace fs = std::filesystem;
    EXPECT_EQ(fs::directory_iterator{home / "servers"} -> status().permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Starting, ARestartOnAnotherPortShowsReconnectingAndResumes) {
    Seat ada{as_guest()};
    ada.until(Screen::playing);
    const Id self = ada.self();
    game.stop();
    ada.until_shown("Reconnecting");
    EXPECT_EQ(ada->screen(), Screen::reconnecting);
    game.restart();
    ada.until(Screen::playing);
    EXPECT_EQ(ada.self(), self);
    EXPECT_THAT(ada.shown(), Not(HasSubstr("Reconnecting")));
    game.teleport(self, "cave", {5, 5});
    ada.until([&] { return ada->client()->mirror().map()->id == game.map("cave"); });

    game.stop();
    ada.click("status.give_up");
    ada.until_shown("cannot be reached");
}

TEST_F(Starting, SwapsAndANewReleaseShowNothing) {
    AppOptions eager = as_guest();
    eager.release_interval = Millis{20};
    Seat ada{eager};
    ada.until(Screen::playing);
    const std::size_t screens = ada.screens().size();
    for (const char* module : {"networking", "players", "replication", "maps", "updater"}) {
        game.world().reload(module);
        std::optional<client::Reply> audit;
        ada->client()->compare_view([&](const client::Reply& reply) { audit = reply; });
        ada.until([&] { return audit.has_value(); });
        EXPECT_EQ(to_json(audit->result), "[]") << module;
    }
    publish("art/login.yaml", "login: {title: Moorland}");
    ada.until([&] { return ada.frontend().title() == "Moorland"; });
    EXPECT_EQ(ada.screens().size(), screens);
}

TEST_F(Starting, ALargeMapIsWaitedForInWordsAndComesBetweenFrames) {
    constexpr int pieces = 8;
    std::string grid = "type octile\nheight 512\nwidth 1024\nmap\n";
    for (int row = 0; row < 512; ++row) grid += std::string(1024, '.') + "\n";
    game.folder().write("plain.map", grid);
    const Value map = game.world().admin("maps.create", {{"source", game.folder() / "plain.map"}});
    Seat ada{as_guest()};
    ada.until(Screen::playing);
    game.world().admin("critters.transfer",
                       {{"critter", ada.self()}, {"map", map}, {"at", to_value(Cell{9, 9})}});
    while (ada->client()->mirror().map()->id != decode<Id>(map)) ada->wait(Millis{0});
    const auto deadline = client::LocalClock::now() + Millis{60'000};
    while (ada->screen() != Screen::entering && client::LocalClock::now() < deadline) {
        std::this_thread::yield();
    }
    ada.frame();
    EXPECT_THAT(ada.shown(), HasSubstr("Waiting for the map."));

    for (int trip = 0; trip < 4 * pieces; ++trip) {
        bool is_back = false;
        ada->client()->call("probe.actor", {}, [&](const client::Reply&) { is_back = true; });
        while (!is_back) ada->wait(Millis{1});
    }
    EXPECT_EQ(ada->screen(), Screen::playing) << "with no frame drawn meanwhile";
}

TEST_F(Starting, AKickABanAndATakeoverAreExplained) {
    make_ada();
    Seat ada{options()};
    const auto log_in = [](Seat& seat) {
        seat.log_in("Ada", "open sesame");
        seat.until(Screen::playing);
    };
    log_in(ada);
    game.world().admin("players.kick", {{"player", "Ada"}, {"reason", "No [color=red]shouting"}});
    ada.until(Screen::trouble);
    EXPECT_THAT(ada.shown(), AllOf(HasSubstr("removed"), HasSubstr("No [color=red]shouting")));
    ada.click("status.back");
    log_in(ada);

    Seat elsewhere{options()};
    log_in(elsewhere);
    ada.until_shown("logged in somewhere else");
    game.world().admin("accounts.ban", {{"name", "Ada"}, {"reason", "Cheating"}});
    elsewhere.until_shown("You have been banned");
    ada.click("status.back");
    ada.log_in("Ada", "open sesame");
    ada.until_shown("Cheating");
    EXPECT_EQ(ada->screen(), Screen::login);
}

TEST_F(Starting, ClosingTheWindowEndsTheLoopFromAnyScreen) {
    Seat ada{options()};
    ada.until(Screen::login);
    ada.press("f11");
    ada.press("f12");
    EXPECT_TRUE(ada.frontend().fullscreen());
    EXPECT_THAT(ada.frontend().saved(), ElementsAre(home / "screenshots/1.png"));
    EXPECT_TRUE(ada->frame());
    ada.frontend().push({InputEvent::Kind::quit});
    EXPECT_FALSE(ada->frame());
}

TEST(AnotherGame, MayGiveTheNamesOfAbsentModulesOtherTypes) {
    const strake::testing::TempFolder folder;
    folder.write("scripts/names.js", R"js(
        function declare(of, names) {
            names.forEach(function (name) {
                strake.property(name, {of: of, type: "real", default: 1.5, audience: "public"});
            });
        }
        declare("critter", ["combat.health", "combat.max_health", "actions.progress", "research.work"]);
        declare("item", ["combat.damage", "combat.feeds", "combat.grants"]);
        declare("world", ["worldsim.clock", "rounds.current"]);)js");
    online::Game game{{.more = cat("  scripting: {folder: '", folder / "scripts", "'}\n")}};
    Seat ada{options_for(game.folder() / "data", folder / "home")};
    ada.click("login.guest");
    ada.click("toolbar.inventory");
    ada.click("item.coin");
    ada.click("inventory.drop_one");
    ada.until([&] { return game.coins(ada.self()) == 19; });
    EXPECT_THAT(ada.warnings(), Not(Contains(HasSubstr("expected"))));
}

TEST(Gates, TheOneThatIsNotPassedIsNamed) {
    const strake::testing::TempFolder folder;
    const auto hold = [&](std::string_view gate) {
        folder.write("scripts/hold.js", cat("strake.on('players.may_pass', function (who, gate) {"
                                            " return gate !== '",
                                            gate, "'; });"));
    };
    hold("character_locked");
    online::Game game{{.more = cat("  scripting: {folder: '", folder / "scripts", "'}\n")}};
    Seat ada{options_for(game.folder() / "data", folder / "home")};
    ada.click("login.guest");
    ada.until_shown("Gate not yet passed: character_locked");
    ada.until([&] { return ada->client()->login().has_value(); });
    const auto proceed_to = [&](std::string_view gate) {
        hold(gate);
        game.world().reload("scripting");
        game.world().admin("players.proceed", {{"player", ada->client()->login()->name}});
    };
    proceed_to("spawned");
    ada.until_shown("Gate not yet passed: spawned");
    EXPECT_THAT(ada.screens(), Not(Contains(Screen::playing)));
    proceed_to("none");
    ada.until(Screen::playing);
}

}  // namespace
