#include <gmock/gmock.h>

#include <strake/api/players/offline.hpp>
#include <strake/api/storage.hpp>
#include <strake/client/chat.hpp>

#include "client/online.hpp"

namespace online {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Args = std::initializer_list<std::pair<View, View>>;
using Ids = std::vector<Id>;

class WorldOperations : public ::testing::Test {
protected:
    Value ask(std::string_view operation, Args args) { return game.world().admin(operation, args); }
    std::string refusal(std::string_view operation, Args args) {
        return refusal_code([&] { ask(operation, args); });
    }
    Value inspect(View target) { return ask("world.inspect", {{"target", target}}); }
    Ids find(Args args) {
        const Value found = ask("world.find", args);
        Ids ids;
        for (const View row : found["entities"].items()) ids.push_back(decode<Id>(row["id"]));
        return ids;
    }
    Ids spawn(std::string_view proto, View map, View at = {}, View count = {}) {
        return decode<Ids>(
            ask("world.spawn", {{"proto", proto}, {"map", map}, {"at", at}, {"count", count}}));
    }
    Client& log_in(std::string_view name) {
        refusal("accounts.create", {{"name", name}, {"password", "correct horse"}});
        Client& client = game.connect_with({.resumes = false});
        game.await(
            [&](Client::OnReply done) { client.log_in(name, "correct horse", std::move(done)); });
        game.until([&] { return client.gate() == players::Gate::ready; });
        return client;
    }
    /// Returns the character.
    Id log_out(Client& client) {
        const Id character = self(client);
        game.await([&](Client::OnReply done) { client.log_out(std::move(done)); });
        game.world().settle();
        return character;
    }
    bool is_on_disk(Id id) { return ask("storage.where", {{"id", id}}) == View{"on_disk"}; }

    Game game{{.stored = true, .more = "  world:\n  chat:\n"}};
};

TEST_F(WorldOperations, FindByTypePrototypeNameMapAndValueInPages) {
    const Id ada = self(log_in("Ada"));
    const Ids herd = spawn("villager", "cave", {}, 70);
    const Id stray = spawn("villager", "field").at(0);
    const Id purse = decode<Id>(inspect("ada")["holds"].at(0)["id"]);
    ask("world.edit", {{"target", stray}, {"property", "critters.speed"}, {"value", 2}});
    ask("world.edit",
        {{"target", herd.back()}, {"property", "critters.name"}, {"value", "Old Madam"}});

    EXPECT_THAT(find({{"type", "critter"}, {"name", "ADA"}}), ElementsAre(ada, herd.back()));
    EXPECT_THAT(find({{"map", "field"}}), ElementsAre(ada, purse, stray));
    EXPECT_THAT(find({{"map", "Ada"}, {"proto", "villager"}}), ElementsAre(stray));
    EXPECT_THAT(find({{"property", "critters.speed"}, {"value", 2}}), ElementsAre(stray));
    EXPECT_THAT(find({{"property", "critters.name"}}), ElementsAre(ada, herd.back()));
    EXPECT_EQ(ask("world.find", {{"proto", "coin"}})["entities"].at(0)["map"],
              View{game.map("field")});

    const Value first = ask("world.find", {{"proto", "villager"}});
    EXPECT_EQ(first["entities"].size(), 50U);
    EXPECT_EQ(first["next"], View{herd.at(49)});
    const Value rest =
        ask("world.find", {{"proto", "villager"}, {"after", first["next"]}, {"limit", 21}});
    EXPECT_EQ(rest["entities"].size(), 21U);
    EXPECT_TRUE(rest["next"].is_nil());

    EXPECT_THAT(failure_message([&] { find({{"proto", "vilager"}}); }),
                HasSubstr("did you mean 'villager'"));
    EXPECT_EQ(refusal("world.find", {{"type", "critters"}}), "unknown_type");
    EXPECT_EQ(refusal("world.find", {{"limit", 1001}}), "out_of_range");
    EXPECT_EQ(refusal("world.find", {{"value", 1}}), "bad_argument");
    EXPECT_EQ(refusal("world.find", {{"property", "accounts.password_hash"}}), "forbidden");
    const std::string account = to_json(inspect(find({{"type", "account"}}).at(0)));
    EXPECT_THAT(account, HasSubstr("accounts.name"));
    EXPECT_THAT(account, Not(HasSubstr("argon")));
}

TEST_F(WorldOperations, ChangeAPlayerWhoIsOnlineWithinTheRules) {
    Client& ada = log_in("Ada");
    const auto edit = [&](View property, View value) {
        return refusal("world.edit", {{"target", "Ada"}, {"property", property}, {"value", value}});
    };
    EXPECT_EQ(
        to_json(ask("world.edit", {{"target", "Ada"}, {"property", "maps.sight"}, {"value", 3}})),
        R"({"now":3,"was":12})");
    EXPECT_EQ(edit("critters.speed", "fast"), "wrong_type");
    EXPECT_EQ(edit("critters.speed", 1001), "out_of_range");
    EXPECT_EQ(edit("critters.sped", 1), "unknown_property");
    EXPECT_EQ(edit("maps.cell", to_value(Cell{1, 1})), "forbidden");
    // The key by which a login finds the account would keep the old name.
    const Id account = find({{"type", "account"}}).at(0);
    EXPECT_EQ(refusal("world.edit",
                      {{"target", account}, {"property", "accounts.name"}, {"value", "Eve"}}),
              "forbidden");

    EXPECT_EQ(ask("world.give", {{"target", "Ada"}, {"proto", "bag"}, {"count", 2}})["has"],
              View{2});
    const Value corner = to_value(Cell{30, 5});
    const Id host = spawn("villager", "cave", corner).at(0);
    EXPECT_EQ(refusal("world.teleport",
                      {{"target", "Ada"}, {"to", "cave"}, {"at", to_value(Cell{99, 0})}}),
              "blocked");
    const auto landed =
        decode<Cell>(ask("world.teleport", {{"target", "Ada"}, {"to", host}})["at"]);
    EXPECT_LE(distance(Geometry::square, landed, {30, 5}), 1);
    EXPECT_EQ(game.differences(ada), "[]");
    EXPECT_EQ(ada.mirror().map()->id, game.map("cave"));
    EXPECT_EQ(inspect("Ada")["online"], View{true});
    EXPECT_EQ(inspect(spawn("coin", "Ada", {}, 500).at(0))["at"], to_value(landed));

    EXPECT_EQ(refusal("world.spawn", {{"proto", "villager"}, {"map", "cave"}, {"count", 101}}),
              "out_of_range");
    EXPECT_EQ(refusal("world.spawn", {{"proto", "cave"}, {"map", "cave"}}), "wrong_type");
    EXPECT_EQ(refusal("world.spawn", {{"proto", "con"}, {"map", "cave"}}), "unknown_prototype");
    EXPECT_EQ(refusal("world.destroy", {{"target", "Ada"}}), "forbidden");
    EXPECT_EQ(refusal("world.destroy", {{"target", "cave"}}), "forbidden");
    EXPECT_EQ(refusal("world.destroy", {{"target", STRAKE_WORLD_ID}}), "wrong_type");
    ask("world.destroy", {{"target", cat(host)}});
    EXPECT_EQ(refusal("world.inspect", {{"target", host}}), "unknown_entity");
    EXPECT_EQ(refusal("world.inspect", {{"target", "Nobody"}}), "unknown_name");

    const Id namesake = self(log_in("cave"));
    EXPECT_EQ(refusal("world.inspect", {{"target", "cave"}}), "ambiguous");
    EXPECT_EQ(inspect("cave/")["id"], View{namesake});
}

TEST_F(WorldOperations, ReachAnOfflineCharacterByNameAndLeaveItOnDisk) {
    const Id ada = log_out(log_in("Ada"));
    const auto done = [&](std::string_view operation, Args args) {
        const std::string code = refusal(operation, args);
        EXPECT_TRUE(is_on_disk(ada)) << operation;
        return code;
    };
    EXPECT_EQ(done("world.inspect", {{"target", ada}}), "on_disk");
    EXPECT_EQ(done("world.give", {{"target", "ada"}, {"proto", "coin"}, {"count", 5}}), "");
    EXPECT_EQ(done("world.give", {{"target", "ada"}, {"proto", "bag"}}), "");
    EXPECT_EQ(done("world.give", {{"target", "ada"}, {"proto", "con"}}), "unknown_prototype");
    EXPECT_EQ(done("world.edit", {{"target", "ada"}, {"property", "maps.sight"}, {"value", 3}}),
              "");
    EXPECT_EQ(
        done("world.teleport", {{"target", "ada"}, {"to", "cave"}, {"at", to_value(Cell{7, 8})}}),
        "");
    EXPECT_NE(
        done("world.teleport", {{"target", "ada"}, {"to", "field"}, {"at", to_value(Cell{99, 8})}}),
        "");

    const Value seen = inspect("ada");
    EXPECT_EQ(seen["online"], View{false});
    EXPECT_EQ(seen["map"], View{game.map("cave")});
    EXPECT_EQ(seen["holds"].at(0)["count"], View{25});
    const View bag = seen["holds"].at(1)["id"];
    EXPECT_EQ(ask("items.history", {{"item", bag}})["origins"].at(0)["admin"], View{true});
    EXPECT_EQ(done("world.destroy", {{"target", cat("ada/", game.map("cave"))}}), "unknown_entity");
    EXPECT_EQ(done("world.destroy", {{"target", cat("ada/", bag.as_int())}}), "");

    game.restart();
    log_in("Ada");
    const Value back = inspect(ada);
    EXPECT_EQ(back["map"], View{game.map("cave")});
    EXPECT_EQ(back["at"], to_value(Cell{7, 8}));
    EXPECT_EQ(back["properties"]["maps.sight"], View{3});
    EXPECT_EQ(back["holds"].size(), 1U);
}

TEST_F(WorldOperations, AViewerLoadsNoCharacter) {
    log_out(log_in("Ada"));
    client::Chat box{log_in("Vic")};
    std::string heard;
    box.on_message([&](const chat::Message& said) { heard += client::line_of(said); });
    const auto inspect_as = [&](std::string_view role, std::string_view answer) {
        ask("accounts.grant", {{"name", "Vic"}, {"role", role}});
        game.await([&](Client::OnReply done) { box.send("/world.inspect ada", std::move(done)); });
        game.until([&] { return contains(heard, answer); });
    };
    inspect_as("viewer", "it takes a moderator");
    EXPECT_THAT(heard, Not(HasSubstr("name: Ada")));
    inspect_as("moderator", "name: Ada");
}

TEST_F(WorldOperations, AVisitThatIsAbandonedEndsByItself) {
    const Id ada = log_out(log_in("Ada"));
    game.world().run([&](Job& job) { job.start(players::fetch, ada); });
    game.until([&] {
        return game.world().run([&](Job& job) { return job.find(ada).has_value(); }) &&
               ask("tasks.list", {}).size() == 0;
    });
    game.world().advance(players::max_visit);
    EXPECT_TRUE(is_on_disk(ada));

    ask("players.delete", {{"character", "Ada"}});
    EXPECT_EQ(refusal("world.inspect", {{"target", "Ada"}}), "no_character");
}

TEST_F(WorldOperations, DrawAWindowOfAMapWithWhatStandsInIt) {
    const Value walled =
        ask("maps.create", {{"source", game.folder().write("walled.tmx", map_file(6, 3, 2))}});
    ask("maps.block", {{"map", walled}, {"at", to_value(Cell{4, 0})}, {"flags", 5}});
    ask("maps.block", {{"map", walled}, {"at", to_value(Cell{5, 0})}, {"flags", 4}});
    spawn("coin", walled, to_value(Cell{0, 0}));
    log_in("Ada");
    ask("world.teleport", {{"target", "Ada"}, {"to", walled}, {"at", to_value(Cell{5, 2})}});

    const Value whole = ask("world.map", {{"map", walled}});
    EXPECT_THAT(decode<std::vector<std::string>>(whole["rows"]),
                ElementsAre("....#\"", "..~...", "..~..."));
    EXPECT_EQ(whole["entities"].size(), 2U);
    EXPECT_EQ(whole["entities"].at(0)["player"], View{true});

    const Value around = ask("world.map", {{"map", "Ada"}, {"width", 4}, {"height", 1}});
    EXPECT_EQ(
        to_json(Value::list({around["left"], around["top"], around["width"], around["rows"]})),
        R"([2,2,6,["~..."]])");
    EXPECT_EQ(around["entities"].size(), 1U);
    EXPECT_EQ(refusal("world.map", {{"map", walled}, {"width", 0}}), "out_of_range");
}

}  // namespace
}  // namespace online
