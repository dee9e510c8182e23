// Inheritance, and the enums, types and properties that a game declares.
#include <gmock/gmock.h>

#include <strake/api/content/custom.hpp>

#include "shelf.hpp"

namespace strake::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

using Inheriting = Shelf;
using Declaring = Shelf;
using Checking = Shelf;
using CustomEntities = Shelf;

constexpr std::string_view guild_schema = R"(
content.enums:
  rank: [novice, master]
content.types:
  guild: {held_by: world, audience: public}
  post: {held_by: [guild]}
  note:
content.properties:
  game.a: {type: int}
  game.b: {type: "text?"}
  game.dues: {of: guild, type: int, default: 5, min: 1, max: 99, audience: public, writers: players}
  game.rank: {of: [post, note], type: rank}
  game.mood: {type: real, storage: none}
  game.pay: {type: "map<rank, {in: prototype, to: entity?}>", max: 1}
)";

std::string guilds_and(std::string_view more) {
    return cat(guild_schema, more);
}

TEST_F(Inheriting, ALaterParentWinsWithAllThatItInherits) {
    start(guilds_and(R"(
base: {type: note, game.a: 1, game.b: base}
left: {inherits: base, game.a: 2, game.mood: 2}
right: {inherits: base, game.b: right}
blank: {game.b: null}
both: {inherits: [left, right]}
other: {inherits: [right, left, blank], game.mood: 3}
)"));
    const auto values_of = [&](std::string_view proto) {
        const std::int64_t id = make(proto);
        return cat(get(id, "game.a"), " ", get(id, "game.b"), " ", get(id, "game.mood")[0]);
    };
    EXPECT_EQ(values_of("both"), R"(1 "right" 2)");
    EXPECT_EQ(values_of("other"), "2 null 3");
    EXPECT_THAT(ask("content.create", {{"proto", "blank"}}), StartsWith("unknown_prototype"));
}

TEST_F(Inheriting, ChecksParentsAgainstEachOtherAndMixInsAgainstTheirHeirs) {
    folder.write("content/schema.yaml", guild_schema);
    expect_errors(R"(g: {type: guild}
n: {type: note}
odd: {inherits: [g, n]}
rich: {game.dues: 9}
n2: {inherits: [n, rich]}
n3: {inherits: n2, game.pay: {novice: {in: rich}}}
guild: {type: note}
self: {inherits: [n, self]}
)",
                  {"game.yaml:3:21: 'odd' inherits the type 'guild' and cannot also be of type",
                   "game.yaml:4:8: 'game.dues' is a property of guild, not of note, and 'n2'",
                   "game.yaml:6:40: 'rich' has no type, so it can only be inherited",
                   "game.yaml:7:1: 'guild' is the name of a custom type",
                   "game.yaml:8:22: inheritance cycle: self -> self"});
}

/// Each has the one before as both of its parents, so following every path would never end.
std::string ladder_of(int generations, bool heirs_sort_first) {
    const auto name = [&](int n) { return cat("p", heirs_sort_first ? 999 - n : 100 + n); };
    std::string text = cat("content.types: {note: }\n", name(0), ": {type: note}\n");
    for (int n = 1; n <= generations; ++n) {
        text += cat(name(n), ": {inherits: [", name(n - 1), ", ", name(n - 1), "]}\n");
    }
    return text;
}

TEST_F(Inheriting, EndsAtSixtyFourGenerationsInEitherOrder) {
    for (const bool heirs_sort_first : {false, true}) {
        start(ladder_of(64, heirs_sort_first));
        EXPECT_THAT(failure_message([&] { start(ladder_of(65, heirs_sort_first)); }),
                    HasSubstr("has more than 64 generations"));
    }
}

TEST_F(Inheriting, ServesThousandsOfPrototypesAndBoundsTheirErrors) {
    std::string text;
    for (int n = 0; n < 3000; ++n) text += cat("thing", n, ": {inherits: base}\n");
    EXPECT_THAT(failure_message([&] { start(guilds_and(text)); }),
                HasSubstr("3000 errors in content, of which 1000 are"));
    start(guilds_and(text + "base: {type: note, game.a: 7}"));
    EXPECT_EQ(get(make("thing2999"), "game.a"), "7");
}

TEST_F(Declaring, APropertyHasItsTypeDefaultAudienceBoundsAndWriters) {
    start(guild_schema);
    world->run([](Job& job) {
        const PropertyInfo dues = job.declaration("game.dues");
        EXPECT_EQ(dues.audience, Audience::public_);
        EXPECT_EQ(dues.writers, Callers::players);
        EXPECT_EQ(dues.bounds, (Bounds{1, 99}));
        const PropertyInfo rank = job.declaration("game.rank");
        EXPECT_EQ(rank.type, "enum<novice|master>");
        EXPECT_EQ(rank.audience, Audience::server);
        EXPECT_EQ(rank.writers, Callers::modules);
    });
    EXPECT_EQ(get(make("guild"), "game.dues"), "5");
    EXPECT_EQ(get(make("note"), "game.rank"), R"("novice")");
}

TEST_F(Declaring, TheConsoleSetsOnlyWhatFits) {
    start(guild_schema);
    const std::int64_t guild = make("guild");
    const auto pay = [](std::string_view in, View to) {
        return Value::map({{"master", Value::map({{"in", in}, {"to", to}})}});
    };
    struct Case {
        std::string_view property;
        Value value;
        std::string_view answer;
    };
    const std::vector<Case> cases{
        {"game.dues", 99, "null"},
        {"game.dues", 100, "out_of_range: 'game.dues' must be from 1 to 99, not 100"},
        {"game.dues", "7", "wrong_type: 'game.dues' takes int, not text"},
        {"game.deus", 7, "unknown_property: no module declares the property 'game.deus'; did you"},
        {"game.rank", "master", "wrong_type: entity"},
        {"game.pay", pay("note", guild), "null"},
        {"game.pay", pay("notte", {}), "unknown_prototype: no prototype 'notte'; did you mean"},
        {"game.pay", pay("note", 999'999), "unknown_entity"},
        {"content.audience", "server", "forbidden"},
        {"kernel.keys", 1, "unknown_property"}};
    for (const Case& each : cases) {
        EXPECT_THAT(set(guild, each.property, each.value), StartsWith(std::string{each.answer}));
    }
    EXPECT_EQ(get(guild, "game.dues"), "99");
    set(guild, "game.dues", {});
    EXPECT_EQ(get(guild, "game.dues"), "5");
}

TEST_F(Declaring, AReloadAddsPropertiesAndMembersOrChangesNothing) {
    const auto game = [](std::string_view members, std::string_view more) {
        return cat("content.types: {note: }\ncontent.enums: {hue: [", members,
                   "]}\ncontent.properties:\n  game.hue: {type: hue}\n", more);
    };
    start(game("red", ""));
    const std::int64_t note = make("note");
    EXPECT_THAT(reload(game("red, blue", "  game.size: {type: int}\nbad: {type: nope}")),
                HasSubstr("unknown type 'nope'"));
    EXPECT_THAT(reload(game("blue, red", "")), HasSubstr("give the new one a new name"));
    EXPECT_THAT(get(note, "game.size"), StartsWith("unknown_property"));
    EXPECT_THAT(set(note, "game.hue", "blue"), StartsWith("bad_value"));

    EXPECT_EQ(reload(game("red, blue", "  game.size: {type: int, default: 3}")), "");
    EXPECT_EQ(get(note, "game.size"), "3");
    EXPECT_EQ(set(note, "game.hue", "blue"), "null");
    // As a restart would.
    EXPECT_THAT(reload(game("red, blue", "big: {type: note, game.size: 9}")),
                HasSubstr("unknown key 'game.size'"));
}

TEST_F(Checking, ReportsBadDeclarationsWithoutBlamingTheirUsers) {
    folder.write("content/more.yaml", "content.enums: {hue: [red]}\ncontent.propertys: {}");
    expect_errors(R"(content.enums:
  hue: [red, red, 7]
  int: [a]
content.types:
  quest: {held_by: notte}
  note: {audience: all}
content.properties:
  size: {type: int}
  game.a: {type: hoe}
  game.b: {type: int, defualt: 1}
  game.c: {type: int, min: 1}
  game.d: {type: int, default: 10, max: 9}
  game.e: {type: "list<int"}
  game.f: {type: bool, max: 1}
  game.g: {type: "map<real,int>"}
  game.h: {type: prototype, default: nothing}
  game.i: {type: hue}
  quests.own: {type: int}
n: {type: note, game.a: 1, game.d: 11, game.i: rod, game.zzzzzz: 1, quests.level: 10}
)",
                  {"game.yaml:2:14: 'hue' has the member 'red' twice",
                   "game.yaml:2:19: 'hue' takes text, not int 7",
                   "game.yaml:3:3: 'int' is a built-in type",
                   "game.yaml:5:3: module 'quests' already defines the type 'quest'",
                   "game.yaml:5:11: unknown type 'notte'; did you mean 'note'?",
                   "game.yaml:6:10: 'audience' has no member 'all'; it has server, owner, public",
                   "game.yaml:8:3: a property's name starts with a prefix",
                   "game.yaml:9:12: unknown type 'hoe'; did you mean 'hue'?",
                   "game.yaml:10:23: unknown key 'defualt' in 'game.b'; did you mean 'default'?",
                   "game.yaml:11:3: 'game.c' needs a 'default'",
                   "game.yaml:12:23: 'game.d' must be at most 9, not 10",
                   "game.yaml:13:12: in the type 'list<int', expected '>' at the end",
                   "game.yaml:14:24: 'max' is for numbers",
                   "game.yaml:15:12: a map's key is",
                   "game.yaml:16:29: no prototype 'nothing'",
                   "game.yaml:18:3: the prefix of 'quests.own' belongs to module 'quests'",
                   "game.yaml:19:28: 'game.d' must be at most 9, not 11",
                   "game.yaml:19:40: 'game.i' has no member 'rod'; did you mean 'red'?",
                   "game.yaml:19:53: unknown key 'game.zzzzzz'",
                   "game.yaml:19:69: 'quests.level' must be from 0 to 9, not 10",
                   "more.yaml:1:17: enum 'hue' is already declared at",
                   "more.yaml:2:1: unknown section 'content.propertys'; did you mean"},
                  with_quests());
}

TEST_F(Checking, PlacesAClashWithAModuleAmongTheOtherErrors) {
    expect_errors(R"(content.types: {map: , note: }
content.properties:
  quests.level: {type: text}
  maps.sight: {type: int, default: 77}
n: {type: quest, quests.level: 3}
odd: {type: nope}
)",
                  {"game.yaml:1:17: module 'maps' already defines the type 'map'",
                   "game.yaml:3:3: the prefix of 'quests.level' belongs to module 'quests'",
                   "game.yaml:4:3: the prefix of 'maps.sight' belongs to module 'maps'",
                   "game.yaml:6:7: unknown type 'nope'"},
                  cat("  maps:\n", with_quests()));
}

TEST_F(Checking, PlacesEachChangeOfTypeInAReloadAmongTheOtherErrors) {
    const auto game = [](std::string_view type, std::string_view more) {
        return cat("content.properties:\n  game.a: {type: ", type, "}\n  game.b: {type: ", type,
                   "}\n", more);
    };
    start(game("int", ""));
    const std::string message = reload(game("text", "odd: {type: nope}"));
    EXPECT_THAT(message, HasSubstr("game.yaml:2:3: module 'content' declares the property 'game.a' "
                                   "as text, but it is int; give the new one a new name"));
    EXPECT_THAT(message, HasSubstr("game.yaml:3:3: "));
    EXPECT_THAT(message, HasSubstr("game.yaml:4:7: unknown type 'nope'"));
    EXPECT_EQ(set(STRAKE_WORLD_ID, "game.a", 4), "null");
}

TEST_F(Checking, TakesASlipInBothHalvesOfAKeyForNoAbsentModule) {
    expect_errors(R"(q:
  type: quest
  quest.levl: 1
  Quests.Level: 1
  quests: {level: 1}
  quest.giver_name: 1
)",
                  {"game.yaml:3:3: unknown key 'quest.levl'; did you mean 'quests.level'?",
                   "game.yaml:4:3: unknown key 'Quests.Level'; did you mean 'quests.level'?",
                   "game.yaml:5:3: unknown key 'quests'; keys are not nested"},
                  with_quests());
}

TEST_F(Checking, BlamesNoOtherFileForOneInAWindowsCodePage) {
    folder.write(
        "content/base.yaml",
        "# Caf\xe9\r\ncontent.properties:\r\n  game.a: {type: int}\r\nbase : {type: note}");
    expect_errors("content.types: {note: }\nn: {inherits: base, game.a: 1}\nodd: {inherits: nope}",
                  {"base.yaml:1:1: this line is not valid UTF-8", "game.yaml:3:7: no prototype"});
}

TEST_F(Checking, TakesBackslashesInAPath) {
    folder.write("maps/cell.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
    start("cell: {type: map, maps.grid: ..\\maps\\cell.map}", "  maps:\n");
    const Value map = world->admin("maps.create", {{"source", "cell"}});
    EXPECT_THAT(ask("maps.info", {{"map", map}}), HasSubstr(R"("blocked":1)"));
}

TEST_F(Checking, GoesOnAfterSyntaxErrorsAndDuplicateKeys) {
    folder.write("content/a.yaml", guild_schema);
    folder.write("content/heirs.yaml",
                 "x: {inherits: open}\ny: {type: note, game.a: 1, game.a: 2}");
    expect_errors("open: {type: \"note}\ntabbed:\n\ttype: note\nwrong: {type: note, game.a: x}\n",
                  {"game.yaml:1:", "game.yaml:3:1: a tab", "game.yaml:4:21: 'game.a' takes int",
                   "heirs.yaml:2:28: duplicate key 'game.a'"});
}

TEST_F(Checking, ShowsFinishedPrototypesToAModulesOwnCheck) {
    expect_errors("base: {type: quest, quests.level: 3}\ncursed: {inherits: base}",
                  {R"(game.yaml:2:1: a cursed quest {"quests.level":3})"}, with_quests());
}

TEST_F(Checking, AnAbsentModulesKeysAreCheckedWhenItComes) {
    start(
        guilds_and("easy: {type: note, quests.level: 2}\nhard: {type: note, quests.level: 10}\n"
                   "stew: {type: cooking.recipe, cooking.time: 3}"));
    EXPECT_TRUE(has_logged("keys of 'cooking' are kept"));
    const std::int64_t easy = make("easy");
    world->admin("modules.load", {{"name", "quests"}, {"path", quests_file()}});
    world->settle();
    EXPECT_EQ(get(easy, "quests.level"), "2");
    EXPECT_TRUE(has_logged("game.yaml:16:20: 'quests.level' must be from 0 to 9, not 10"));
}

TEST_F(CustomEntities, AreHeldByTheWorldOrAnEntityAsTheirTypeAllows) {
    start(guild_schema);
    const std::int64_t guild = make("guild");
    const std::int64_t post = make("post", guild);
    const std::int64_t note = make("note", guild);
    EXPECT_EQ(ask("content.list", {}), cat("[", guild, "]"));
    EXPECT_EQ(ask("content.list", {{"holder", guild}}), cat("[", post, ",", note, "]"));
    EXPECT_EQ(ask("content.list", {{"holder", guild}, {"type", "note"}}), cat("[", note, "]"));
    EXPECT_THAT(ask("content.list", {{"type", "gild"}}), HasSubstr("did you mean 'guild'?"));
    EXPECT_EQ(ask("content.create", {{"proto", "post"}}),
              "bad_holder: a post is held by guild, not by world");
    EXPECT_THAT(ask("content.move", {{"entity", post}, {"holder", note}}),
                StartsWith("bad_holder"));
    EXPECT_THAT(ask("content.destroy", {{"entity", STRAKE_WORLD_ID}}), StartsWith("wrong_type"));
    ask("content.move", {{"entity", note}});
    ask("content.destroy", {{"entity", guild}});
    EXPECT_EQ(ask("content.list", {}), cat("[", note, "]"));
    EXPECT_THAT(get(post, "game.a"), StartsWith("unknown_entity"));
}

TEST_F(CustomEntities, RaiseInitAndFinishHoldersFirst) {
    start(guilds_and("mayfly: {type: note}"), with_quests());
    const std::int64_t guild = make("guild");
    make("post", guild);
    EXPECT_TRUE(has_logged("init of post"));
    ask("content.destroy", {{"entity", guild}});
    ASSERT_TRUE(has_logged("finish of post"));
    EXPECT_LT(world->log().find("finish of guild"), world->log().find("finish of post"));
    EXPECT_THAT(ask("content.create", {{"proto", "mayfly"}}), StartsWith("destroyed"));
}

TEST_F(CustomEntities, SurviveARestartWithTheirStoredValues) {
    start(guild_schema, "  persistence:\n");
    const std::int64_t guild = make("guild");
    const std::int64_t post = make("post", guild);
    set(post, "game.rank", "master");
    set(post, "game.mood", 0.5);
    set(STRAKE_WORLD_ID, "game.a", 4);
    start(guild_schema, "  persistence:\n");
    EXPECT_EQ(ask("content.list", {}), cat("[", guild, "]"));
    EXPECT_EQ(get(post, "game.rank"), R"("master")");
    EXPECT_EQ(get(post, "game.mood"), to_json(0.0));
    EXPECT_EQ(get(STRAKE_WORLD_ID, "game.a"), "4");
}

TEST_F(CustomEntities, FollowTheirTypesAudienceAndKeepItFromBeingRemoved) {
    start("content.types: {note: }");
    const std::int64_t note = make("note");
    EXPECT_EQ(get(note, "content.audience"), R"("owner")");
    EXPECT_EQ(reload("content.types: {note: {audience: server}}"), "");
    EXPECT_EQ(get(note, "content.audience"), R"("server")");
    EXPECT_THAT(reload(""), HasSubstr("'note' would be gone"));
}

}  // namespace
}  // namespace strake::testing
