#include <strake/api/critters.hpp>
#include <strake/api/maps/sight.hpp>

#include "tavern.hpp"

namespace online {
namespace {
using namespace std::chrono_literals;

TEST(Chat, SayReachesThoseWhoAreNearOrSeeTheSpeaker) {
    Tavern game;
    Patron& ada = game.enter("Ada", {1, 1});
    Patron& near = game.enter("Near", {9, 1});
    Patron& seeing = game.enter("Seeing", {12, 1});
    Patron& far = game.enter("Far", {30, 1});
    Patron& elsewhere = game.enter("Elsewhere");
    game.teleport(self(*elsewhere.client), "cave", {1, 1});

    EXPECT_EQ(game.type(ada, "hello"), "");
    for (Patron* each : {&ada, &near, &seeing})
        EXPECT_THAT(game.heard(*each), ElementsAre("Ada: hello"));
    for (Patron* each : {&far, &elsewhere}) EXPECT_THAT(game.heard(*each), IsEmpty());
    EXPECT_EQ(near.box.history().back().speaker, self(*ada.client));

    game.world().admin("world.edit",
                       {{"target", "Ada"}, {"property", "maps.concealed"}, {"value", true}});
    game.type(ada, "//boo");
    EXPECT_THAT(game.heard(near), ElementsAre("Ada: /boo"));
    EXPECT_THAT(game.heard(seeing), IsEmpty());

    const Value group = game.world().admin("critters.travel", {{"critter", self(*ada.client)}});
    game.world().admin("critters.travel", {{"critter", self(*far.client)}, {"group", group}});
    game.type(ada, "/s onwards");
    EXPECT_THAT(game.heard(far), ElementsAre("Ada: onwards"));
    EXPECT_THAT(game.heard(near), IsEmpty());
}

TEST(Chat, AWhisperReachesOneAndAGlobalMessageAll) {
    Tavern game;
    Patron& ada = game.enter("Ada");
    Patron& bob = game.enter("Bob");
    Patron& eve = game.enter("Eve");
    game.teleport(self(*bob.client), "cave", {1, 1});

    EXPECT_EQ(game.type(ada, "/w  bOB it's  me"), "");
    EXPECT_THAT(game.heard(bob), ElementsAre("[Ada > Bob] it's  me"));
    EXPECT_THAT(game.heard(ada), ElementsAre("[Ada > Bob] it's  me"));
    EXPECT_THAT(game.heard(eve), IsEmpty());

    game.type(bob, "/g anyone?");
    game.world().admin("players.announce", {{"text", "Double gold"}});
    game.world().admin("chat.tell", {{"player", "eve"}, {"text", "Behave"}});
    EXPECT_THAT(game.heard(ada), ElementsAre("[all] Bob: anyone?", "* Double gold"));
    EXPECT_THAT(game.heard(eve), ElementsAre("[all] Bob: anyone?", "* Double gold", "* Behave"));

    game.leave(bob);
    EXPECT_EQ(game.type(ada, "/w Bob hi"), "not_online");
    EXPECT_EQ(game.type(ada, "/w Nobody hi"), "not_online");
    ada.box.whisper("Bob", "hi");
    EXPECT_THAT(game.heard(ada), ElementsAre("* nobody of that name is online"));

    game.world().admin("players.release", {{"player", "Eve"}});
    game.until([&] { return game.type(eve, "boo") == "spectating"; });
    EXPECT_EQ(game.type(eve, "/w Ada boo"), "");
}

TEST(Chat, TextStaysOnePlainLine) {
    Tavern game{"interval_ms: 0, max_bytes: 40"};
    Patron& ada = game.enter("Ada");
    const std::vector<std::pair<std::string, std::string>> refused{
        {"hi\n* You are banned", "bad_text"},
        {"\x1b[2J", "bad_text"},
        {"a\rb", "bad_text"},
        {std::string{"a\0b", 3}, "bad_text"},
        {"a\xc2\x9bm", "bad_text"},
        {"a\xe2\x80\xa8z", "bad_text"},
        {cat("a\xe2\x80", "\xaez"), "bad_text"},
        {cat("a\xe2\x81", "\xa6z"), "bad_text"},
        {"\xff", "bad_text"},
        {"", "bad_text"},
        {"/g   ", "bad_text"},
        {std::string(41, 'a'), "too_long"},
        {"/dance", "unknown_command"},
        {" /login hunter2", "unknown_command"}};
    for (const auto& [line, code] : refused)
        EXPECT_EQ(game.type(ada, line), code) << printable(line);
    EXPECT_THAT(game.heard(ada), IsEmpty());

    for (const std::string& text :
         Lines{"<b>%s {0} \\n \"é\" … ‧ 👩‍🚀", std::string(40, 'a')}) {
        EXPECT_EQ(game.type(ada, text), "");
        EXPECT_THAT(game.heard(ada), ElementsAre("Ada: " + text));
    }
    EXPECT_EQ(client::line_of({.text = "a\n\x1b"}), "* a\\x0a\\x1b");
}

TEST(Chat, TheRateIsCountedOnTheAccountAndOutlivesASwap) {
    Tavern game{"burst: 3, interval_ms: 600000, global_interval_ms: 3600000"};
    Patron& first = game.enter("Ada");
    EXPECT_EQ(game.type(first, "/g one"), "");
    EXPECT_EQ(game.type(first, "/g again"), "too_fast");
    EXPECT_EQ(game.type(first, "two"), "");
    EXPECT_EQ(game.type(first, "/w Ada three"), "");
    EXPECT_EQ(game.type(first, "four"), "too_fast");
    EXPECT_EQ(game.type(game.enter("Bob"), "mine"), "");

    game.leave(first);
    game.world().reload("chat");
    Patron& second = game.enter("Ada");
    EXPECT_EQ(game.type(second, "four"), "too_fast");
    game.world().advance(600s);
    EXPECT_EQ(game.type(second, "/g four"), "too_fast");
    EXPECT_EQ(game.type(second, "four"), "");
    EXPECT_EQ(game.type(second, "five"), "too_fast");
}

TEST(Chat, AMuteOutlivesARestartAndEndsInRealTime) {
    Tavern game{"interval_ms: 0", true};
    Patron& first = game.enter("Ada");
    game.world().admin("chat.mute", {{"player", "ada"}, {"seconds", 3600}, {"reason", "spam"}});
    EXPECT_THAT(game.heard(first), ElementsAre("* you are muted for 1 hour: spam"));
    game.leave(first);
    game.restart();

    Patron& ada = game.enter("Ada");
    for (const char* line : {"hi", "/g hi", "/w Ada hi"}) EXPECT_EQ(game.type(ada, line), "muted");
    game.world().admin("world.skip", {{"ms", 7'200'000}});
    EXPECT_EQ(game.world().admin("chat.muted", {{"player", "Ada"}})["reason"], View{"spam"});
    const Id account = decode<Id>(game.world().admin("players.get", {{"name", "Ada"}})["account"]);
    game.world().run([&](Job& job) {
        Value mute = job.entity(account).get(Name{"chat.latest_mute"});
        mute.set("until", mute["until"].as_int() - 3'600'000);
        job.entity(account).set(Name{"chat.latest_mute"}, mute);
    });
    EXPECT_EQ(game.type(ada, "hi"), "");

    game.world().admin("chat.mute", {{"player", "Ada"}, {"seconds", 60}});
    EXPECT_EQ(game.world().admin("chat.unmute", {{"player", "Ada"}}), View{true});
    EXPECT_EQ(game.world().admin("chat.unmute", {{"player", "Ada"}}), View{false});
    EXPECT_EQ(game.type(ada, "hi"), "");
}

TEST(Chat, TheGameCanVetoRewriteAndOverhearButNotReadWhispersFromTheNotice) {
    Tavern game;
    Patron& ada = game.enter("Ada");
    EXPECT_EQ(game.type(ada, "spoiler"), "censored");
    EXPECT_EQ(game.type(ada, "split"), "bad_text");
    game.type(ada, "darn");
    game.type(ada, "/w Ada darn");
    game.world().run([&, field = game.map("field")](Job& job) {
        job.call(chat::say, job.call(critters::create, "villager", job.entity(field), Cell{2, 2}),
                 "Good day");
    });
    EXPECT_THAT(game.heard(ada),
                ElementsAre("Ada: ****", "[Ada > Ada] ****", "villager: Good day"));
    EXPECT_EQ(game.world().admin("content.get",
                                 {{"entity", STRAKE_WORLD_ID}, {"property", "censor.overheard"}}),
              View{"say=****;whisper=;say=Good day;"});
}

TEST(Chat, AScriptCanBendIt) {
    Tavern game;
    game.folder().write("scripts/manners.js", R"(
        strake.on("chat.speaking", function (speaker, mode, listener, text) {
            if (mode === "global") refuse("quiet", "no shouting");
            return text.replace(/gosh/g, "****");
        });
        strake.on("chat.spoke", function (speaker, mode, text) {
            if (text === "hello") chat.tell(speaker, "Nobody answers.");
        });
    )");
    game.world().admin(
        "modules.load",
        {{"name", "scripting"}, {"settings", Value::map({{"folder", game.folder() / "scripts"}})}});
    Patron& ada = game.enter("Ada");
    EXPECT_EQ(game.type(ada, "/g hi"), "quiet");
    game.type(ada, "oh gosh");
    game.type(ada, "hello");
    EXPECT_THAT(game.heard(ada), ElementsAre("Ada: oh ****", "Ada: hello", "* Nobody answers."));
}

}  // namespace
}  // namespace online
