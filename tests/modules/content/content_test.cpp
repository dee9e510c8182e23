#include <filesystem>

#include "modules/maps/yard.hpp"
#include "support/paths.hpp"

namespace strake::testing {
namespace {

class Content : public Yard {
public:
    std::string errors_in(std::string_view text) {
        folder.write("content/more.yaml", text);
        return failure_message([&] { start(); });
    }
};

TEST_F(Content, InheritsAcrossFilesAndFoldersInAnyOrder) {
    folder.write("content/a.yaml", "elder: {inherits: named, critters.speed: 1.5}");
    folder.write("content/deep/er/z.YML", "named: {inherits: walker, critters.name: Éa}");
    folder.write("content/empty.yaml", "# nothing yet\n");
    folder.write("content/.draft.yaml", "[");
    folder.write("content/notes.txt", "[");
    start();
    const Entity elder = call(critters::create, "elder", map);
    EXPECT_EQ(get(elder, critters::name), "Éa");
    EXPECT_EQ(get(elder, critters::speed), 1.5);
    EXPECT_EQ(get(elder, maps::sight), 5);
}

TEST_F(Content, ReportsAllErrorsAtOnceEachWithItsPlace) {
    folder.write("content/broken.yaml", "a: [");
    const std::string errors = errors_in(R"(rat:
  type: critter
  critters.sped: 3
  critters.speed: fast
  items.stackable: true
  name: Rat
  critter.name: Rat
  maps.cell: [1, 1]
  critters.name: 7
coin: {type: item}
ghost: {type: criter}
orphan: {inherits: waker}
vague: {critters.speed: 1}
turncoat: {inherits: coin, type: critter}
loose: 3
)");
    for (const char* expected : {
             "14 errors",
             "broken.yaml:",
             "more.yaml:3:3: unknown key 'critters.sped'; did you mean 'critters.speed'?",
             "more.yaml:4:3: 'critters.speed' takes real, not text \"fast\"",
             "more.yaml:5:3: 'items.stackable' is a property of item, not of critter",
             "more.yaml:6:3: unknown key 'name'; did you mean 'critters.name'?",
             "more.yaml:7:3: unknown key 'critter.name'; did you mean 'critters.name'?",
             "more.yaml:8:3: 'maps.cell' is set by the game",
             "more.yaml:9:3: 'critters.name' takes text, not int 7; put it in quotes",
             "more.yaml:10:1: prototype 'coin' is already defined at",
             "more.yaml:11:9: unknown type 'criter'; did you mean 'critter'?",
             "more.yaml:12:10: no prototype 'waker' to inherit from; did you mean 'walker'?",
             "more.yaml:13:1: 'vague' needs 'type' or 'inherits'",
             "more.yaml:14:28: 'turncoat' inherits the type 'item'",
             "more.yaml:15:1: 'loose' is no prototype",
         }) {
        EXPECT_MENTIONS(errors, expected);
    }
}

TEST_F(Content, ChecksInsideListsAndStructs) {
    const std::string errors = errors_in(R"(den:
  inherits: yard
  maps.spawns:
    - {proto: coim}
    - {proto: coin, cuont: 2}
    - {count: 2.5}
    - {proto: coin, at: [1, 2, 3]}
)");
    EXPECT_MENTIONS(errors, ":4:8: no prototype 'coim'; did you mean 'coin'?");
    EXPECT_MENTIONS(errors, ":5:21: unknown key 'cuont' in 'maps.spawns'");
    EXPECT_MENTIONS(errors, ":6:7: 'maps.spawns' lacks the key 'proto'");
    EXPECT_MENTIONS(errors, ":6:8: 'count' takes int, not real 2.5");
    EXPECT_MENTIONS(errors, ":7:21: 'at' takes a cell");
}

TEST_F(Content, TakesNeitherAnEmptyValueNorAWordForABoolean) {
    const std::string errors = errors_in(
        "a: {type: item, items.stackable: no}\n"
        "b:\n  type: critter\n  critters.name:\n");
    EXPECT_MENTIONS(errors, "write true or false");
    EXPECT_MENTIONS(errors, "'critters.name' takes text, not nothing");
}

TEST_F(Content, RefusesCyclesWithoutBlamingTheirHeirs) {
    const std::string errors = errors_in("a: {inherits: b}\nb: {inherits: a}\nheir: {inherits: a}");
    EXPECT_MENTIONS(errors, "more.yaml:2:5: inheritance cycle: b -> a -> b");
    EXPECT_EQ(errors.find("heir"), std::string::npos);
}

TEST_F(Content, ALoadersErrorNamesTheKeyAndTheFile) {
    const std::string errors = errors_in("cave: {type: map, maps.grid: cave.tmx}");
    EXPECT_MENTIONS(errors, "more.yaml:1:19: ");
    EXPECT_MENTIONS(errors, "content/cave.tmx");
}

TEST_F(Content, AMissingPathIsAnError) {
    EXPECT_MENTIONS(
        failure_message([&] { World{folder, "modules: {content: {paths: [nowhere]}}"}; }),
        "nowhere: cannot read it");
}

TEST_F(Content, KeepsAnAbsentModulesKeysWithOneWarning) {
    ASSERT_EQ(errors_in("rover: {inherits: walker, ai.spares: true}\n"
                        "idler: {inherits: walker, ai.spares: false}"),
              "");
    const std::string log = world->log();
    EXPECT_MENTIONS(log, "more.yaml:1:27: no loaded module declares 'ai.spares'");
    EXPECT_EQ(log.find("no loaded module"), log.rfind("no loaded module"));
    const Entity rover = call(critters::create, "rover", map);
    world->admin("modules.load", {{"name", "ai"}});
    EXPECT_TRUE(get(rover, Property<bool>{"ai.spares"}));
}

TEST_F(Content, ServesAGamesOwnTypesAndProperties) {
    const std::string quests =
        cat("  quests: {file: '", support::build_path("tests/content/quests.so"), "'}\n");
    folder.write("content/more.yaml",
                 "a: {type: quest, quests.rewards: {x: [1]}, quests.giver: 7}");
    const std::string errors = failure_message([&] { start(quests); });
    EXPECT_MENTIONS(errors, "'quests.rewards' takes int, not text \"x\"");
    EXPECT_MENTIONS(errors, "'quests.giver' is of type entity");

    folder.write("content/more.yaml", R"(
hunt: {type: quest, quests.rewards: {10: [1, 2.5], 9: []}, quests.hint: north}
riddle: {inherits: hunt, quests.hint: null}
)");
    start(quests);
    world->run([](Job& job) {
        const Prototype riddle = job.prototype({"quest"}, "riddle");
        using Rewards = std::map<int, std::vector<double>>;
        EXPECT_EQ(riddle.get(Property<Rewards>{"quests.rewards"}),
                  (Rewards{{9, {}}, {10, {1, 2.5}}}));
        EXPECT_FALSE(riddle.get(Property<std::optional<std::string>>{"quests.hint"}));
    });
}

TEST_F(Content, AReloadIsAllOrNothing) {
    ASSERT_EQ(errors_in("rat: {type: critter, critters.name: Old}"), "");
    const Entity rat = call(critters::create, "rat", map);
    folder.write("content/more.yaml", "rat: {type: critter, critters.name: New}\ncat: {type: pet}");
    EXPECT_MENTIONS(failure_message([&] { world->reload("content"); }), "unknown type 'pet'");
    EXPECT_EQ(get(rat, critters::name), "Old");

    folder.write("content/more.yaml",
                 "rat: {type: critter, critters.name: New}\ncat: {inherits: rat}");
    world->reload("content");
    EXPECT_EQ(get(rat, critters::name), "New");
    EXPECT_EQ(get(call(critters::create, "cat", map), critters::name), "New");
}

TEST_F(Content, ARollbackHasTheOldFilesAndTerrainAfterTheirImageHasGone) {
    const auto write = [&](std::string_view name, const std::string& row) {
        folder.write("content/more.yaml", cat("den: {type: map, maps.grid: den.tmx}\n",
                                              "rat: {type: critter, critters.name: ", name, "}"));
        folder.write("content/den.tmx", tmx_from({row}));
    };
    write("First", "#...");
    start();
    const Entity rat = call(critters::create, "rat", map);
    const Value den = world->admin("maps.create", {{"source", "den"}});
    const auto state = [&] {
        const Value info = world->admin("maps.info", {{"map", den}});
        return cat(get(rat, critters::name), " ", info["blocked"].as_int());
    };
    const auto roll_back = [&] { world->admin("modules.rollback", {{"name", "content"}}); };

    // Only the version before the current one stays mapped.
    for (int round = 0; round < 2; ++round) {
        write("Second", "##..");
        world->reload("content");
        write("Third", "###.");
        world->reload("content");
        ASSERT_EQ(state(), "Third 3");
        std::filesystem::remove(folder / "content/den.tmx");
        roll_back();
        EXPECT_EQ(state(), "Second 2");
        roll_back();
        EXPECT_EQ(state(), "First 1");
    }
}

}  // namespace
}  // namespace strake::testing
