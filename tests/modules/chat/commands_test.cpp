#include <strake/console.hpp>

#include "tavern.hpp"

namespace online {
namespace {

std::string audit_log(Tavern& game) {
    return read_file(game.folder() / "data/audit.log", std::size_t{1} << 20U);
}

TEST(ChatCommands, RunUnderTheConsolesPermissionsAndAudit) {
    Tavern game;
    game.world().admin(
        "modules.configure",
        {{"name", "accounts"}, {"settings", Value::map({{"roles", Value::list({"herald"})}})}});
    Patron& root = game.enter_as("Root", "admin");
    Patron& mod = game.enter_as("Mod", "moderator");
    Patron& vic = game.enter_as("Vic", "viewer");
    Patron& bob = game.enter_as("Bob", "herald");

    EXPECT_THAT(game.answer(bob, "/status"), ElementsAre("unknown_command"));
    EXPECT_THAT(game.answer(vic, "/status"), Contains(HasSubstr("state: ready")));
    EXPECT_THAT(game.answer(vic, "/players.kick Bob"), ElementsAre(StartsWith("* forbidden")));
    EXPECT_THAT(game.answer(vic, "/list"),
                AllOf(Contains(HasSubstr("name: Bob")), Each(Not(HasSubstr("127.0.0.1")))));
    EXPECT_THAT(game.answer(mod, "/list"), Each(HasSubstr("127.0.0.1")));
    EXPECT_THAT(game.answer(mod, "/accounts.grant Mod admin"),
                ElementsAre(StartsWith("* forbidden")));
    EXPECT_THAT(game.answer(root, "/give bob coin 5"), ElementsAre("* has: 25"));
    EXPECT_THAT(game.answer(root, "/accounts.create Carol hunter2hunter2"),
                ElementsAre(Not(HasSubstr(":"))));
    EXPECT_THAT(game.answer(mod, "/kick bob don't do that"), ElementsAre("* done"));
    EXPECT_EQ(game.cause_of_end(*bob.client), "kicked");
    EXPECT_EQ(bob.client->failure().value_or(client::Failure{}).message, "don't do that");
    EXPECT_THAT(bob.unread, IsEmpty());

    const std::string audit = audit_log(game);
    EXPECT_THAT(audit, ::testing::ContainsRegex("Vic[^\n]*forbidden|forbidden[^\n]*Vic"));
    EXPECT_THAT(audit, ::testing::ContainsRegex("Mod[^\n]*players.kick|players.kick[^\n]*Mod"));
    EXPECT_THAT(audit, HasSubstr("Carol"));
    EXPECT_THAT(audit + game.world().log(), Not(HasSubstr("hunter2")));

    game.world().admin("accounts.withdraw", {{"name", "Mod"}, {"role", "moderator"}});
    EXPECT_THAT(game.answer(mod, "/kick Vic"), ElementsAre("unknown_command"));
}

TEST(ChatCommands, NobodyActsOnSomeoneOfAHigherRole) {
    Tavern game;
    Patron& root = game.enter_as("Root", "admin");
    Patron& mod = game.enter_as("Mod", "moderator");
    game.enter_as("Peer", "moderator");
    const std::string by_id = cat(self(*root.client));
    for (const std::string& line :
         Lines{"/kick Root", "/kick " + by_id, "/ban Root why", "/unban Root", "/mute Root 60",
               "/unmute Root", "/teleport Root cave", "/teleport " + by_id + " cave",
               "/release Root", "/proceed Root", cat("/spectate Root ", game.map("cave"))}) {
        EXPECT_THAT(game.answer(mod, line), ElementsAre(StartsWith("* outranked"))) << line;
    }
    const Value villager =
        game.world().admin("world.spawn", {{"proto", "villager"}, {"map", "field"}});
    EXPECT_THAT(game.answer(mod, cat("/teleport ", villager.at(0).as_int(), " cave")),
                ElementsAre(StartsWith("* forbidden")));
    EXPECT_THAT(game.answer(mod, "/teleport Peer cave 3,4"),
                ElementsAre(StartsWith("* at: [3, 4]")));
    EXPECT_THAT(game.answer(root, "/mute Mod 60 calm down"), ElementsAre("* done"));
    EXPECT_THAT(game.answer(root, "/ban Mod gone"), ElementsAre("* done"));
    EXPECT_EQ(game.cause_of_end(*mod.client), "banned");
}

TEST(ChatCommands, ComeOnlyFromThePlayersOwnClient) {
    Tavern game;
    Patron& root = game.enter_as("Root", "admin");
    EXPECT_EQ(refusal_code([&] {
                  game.world().admin("chat.send",
                                     {{"speaker", self(*root.client)}, {"text", "/status"}});
              }),
              "forbidden");
    EXPECT_EQ(refusal_code([&] { game.call(*root.client, "censor.relay", {"/status"}); }),
              "forbidden");
    EXPECT_EQ(refusal_code([&] { game.call(*root.client, "chat.run_command", {"status"}); }),
              "unknown_operation");
}

TEST(ChatCommands, ASlowOneHoldsUpNoOtherAndIsAnsweredAcrossASwap) {
    Tavern game;
    Patron& root = game.enter_as("Root", "admin");
    Patron& mod = game.enter_as("Mod", "moderator");
    EXPECT_EQ(game.type(root, "/censor.wait"), "");
    Value tasks;
    game.until([&] {
        tasks = game.world().admin("tasks.list");
        return tasks.size() == 1 && tasks.at(0)["name"] == View{"censor.wait"};
    });
    EXPECT_THAT(game.answer(mod, "/mute Mod 60"), Contains(HasSubstr("muted")));
    game.world().admin("modules.reload", {{"name", "chat"}});
    game.world().admin("tasks.cancel", {{"id", tasks.at(0)["id"]}});
    game.until([&] { return !root.unread.empty(); });
    EXPECT_THAT(root.unread, ElementsAre("* cancelled: gave up"));
}

TEST(ChatCommands, AnswerInPlainShortLines) {
    Tavern game;
    Patron& root = game.enter_as("Root", "admin");
    const std::vector<std::pair<std::string, Lines>> cases{
        {"/censor.echo []", {"* none"}},
        {"/censor.echo [1, 2]", {"* 1, 2"}},
        {R"(/censor.echo ["a\nb\e", "\u202ex"])", {R"(* a\x0ab\x1b, \xe2\x80\xaex)"}},
        {"/censor.echo {z: 1, name: x, gone: null, rows: [{a: 1}, {a: [2, 3]}], map: {k: v}}",
         {"* name: x, z: 1", "* map: k: v", "* rows:", "* - a: 1", "* - a: [2, 3]"}},
        {"/help kick",
         {"* /players.kick PLAYER [REASON]: End a login; the player may log in again"}}};
    for (const auto& [line, lines] : cases) EXPECT_EQ(game.answer(root, line), lines);

    EXPECT_THAT(game.answer(root, "/kick"), ElementsAre(HasSubstr("usage: players.kick PLAYER")));
    EXPECT_THAT(game.answer(root, "/players.kik Bob"),
                ElementsAre(HasSubstr("did you mean 'players.kick'")));
    const Lines cut = game.answer(root, "/censor.repeat a€ 2000");
    EXPECT_EQ(cut.size(), 21U);
    EXPECT_THAT(cut, Each(::testing::SizeIs(::testing::Le(242U))));
    EXPECT_EQ(cut.back(), "* and 14 more lines; strakectl shows all");

    EXPECT_THAT(game.answer(root, "/modules.reload chat"), Contains(HasSubstr("generation")));
    EXPECT_THAT(game.answer(root, "/help"), Contains(HasSubstr("accounts.ban")));
}

TEST(Roles, OnlyAdminsReachFilesSecretsAndRoles) {
    Tavern game{"", true};
    const Value operations = game.world().admin("help");
    Lines for_moderators;
    for (const View operation : operations.items()) {
        if (operation["role"] == View{"admin"} || operation["module"] == View{"kernel"}) continue;
        const std::string name{operation["name"].as_text()};
        if (operation["role"] == View{"moderator"}) for_moderators.push_back(name);
        EXPECT_THAT((Lines{"accounts.grant", "accounts.withdraw", "collections.get", "content.get",
                           "storage.damaged"}),
                    Not(Contains(name)));
        for (const View param : operation["params"].items()) {
            const std::string word{param["name"].as_text()};
            EXPECT_THAT((Lines{"path", "file", "source", "code"}), Not(Contains(word))) << name;
            EXPECT_FALSE(console::is_secret(word)) << name;
        }
    }
    EXPECT_THAT(
        for_moderators,
        ElementsAre("accounts.ban", "accounts.unban", "chat.mute", "chat.tell", "chat.unmute",
                    "networking.connections", "players.announce", "players.kick", "players.proceed",
                    "players.release", "players.spectate", "world.teleport"));
}

}  // namespace
}  // namespace online
