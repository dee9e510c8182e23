#include <filesystem>

#include "old_world.hpp"

namespace ledger {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view references =
    "game.best: {type: 'prototype?'}, game.needed: {type: prototype}, "
    "game.loot: {type: 'list<{proto: prototype, spare: prototype?, label: text}>'}, "
    "game.prices: {type: 'map<prototype, int>'}, game.old: {type: int}, game.other: {type: int}";

class Migrating : public OldWorld {
protected:
    Migrating() {
        define({"axe", "bag", "club"}, references);
        start();
    }
};

TEST_F(Migrating, RenamesAlongAChainInLiveAndUnloadedRowsAndInReferences) {
    const Id live = make("axe");
    const Id bag = make("bag");
    const Id inside = make("axe", bag);
    set(inside, "game.loot", "[{proto: axe, spare: axe, label: axe}]");
    set(live, "game.prices", "{axe: 3, club: 4}");
    set(STRAKE_WORLD_ID, "game.needed", "axe");
    unload(bag);
    define({"tomahawk", "bag", "club"}, references);
    write_rules(
        "- {rename_prototype: axe, to: hatchet}\n- {rename_prototype: hatchet, to: tomahawk}");
    EXPECT_THAT(kill_and_restart(), HasSubstr("'axe' becomes 'tomahawk'"));
    load(bag);
    EXPECT_EQ(proto_of(live), "tomahawk");
    EXPECT_EQ(proto_of(inside), "tomahawk");
    EXPECT_EQ(get(inside, "game.loot"),
              R"([{"label":"axe","proto":"tomahawk","spare":"tomahawk"}])");
    EXPECT_EQ(get(live, "game.prices"), R"({"club":4,"tomahawk":3})");
    EXPECT_EQ(get(STRAKE_WORLD_ID, "game.needed"), R"("tomahawk")");
}

TEST_F(Migrating, RemovalDropsWhatIsHeldButNoRootAndClearsOptionalReferences) {
    const Id bag = make("bag");
    const Id inside = make("axe", bag);
    const Id hero = make_root("club", inside);
    const Id weapon = make("axe", hero);
    const Id stowed = make("bag");
    set(hero, "game.best", "bag");
    set(hero, "game.loot", "[{proto: axe, spare: bag, label: x}]");
    set(inside, "game.needed", "bag");
    world->run([&](Job& job) { job.entity(inside).claim("the axe"); });
    unload(stowed);
    define({"axe", "club"}, references);
    write_rules("- remove_prototype: bag");
    kill_and_restart();
    for (const Id id : {bag, inside, stowed}) EXPECT_EQ(where(id), "absent");
    EXPECT_TRUE(describe(hero)["holder"].is_nil());
    EXPECT_EQ(describe(weapon)["holder"], hero);
    EXPECT_EQ(get(hero, "game.best"), "null");
    EXPECT_EQ(get(hero, "game.loot"), R"([{"label":"x","proto":"axe","spare":null}])");
    EXPECT_FALSE(world->run([](Job& job) { return job.lookup("the axe").has_value(); }));
    EXPECT_EQ(world->admin("status")["damaged_records"], 0);
}

TEST_F(Migrating, RenamesAndRemovesPropertiesAndFollowsReferencesUnderTheNewName) {
    const Id id = make("club");
    set(id, "game.needed", "axe");
    set(id, "game.old", "7");
    define({"pick", "club"}, "game.tool: {type: prototype}, game.old: {type: text}");
    write_rules(
        "- {rename_prototype: axe, to: pick}\n- {rename_property: game.needed, to: game.tool}\n"
        "- remove_property: game.old");
    kill_and_restart();
    EXPECT_EQ(to_json(describe(id)["properties"]), R"({"game.tool":"pick"})");
}

TEST_F(Migrating, AnAppliedRuleSparesANewUseOfTheNameUnlessItIsRepeatedWithAnId) {
    const Id old = make("axe");
    write_rules("- {rename_prototype: axe, to: club}");
    kill_and_restart();
    const Id fresh = make("axe");
    kill_and_restart();
    EXPECT_EQ(proto_of(old), "club");
    EXPECT_EQ(proto_of(fresh), "axe");
    write_rules("- {rename_prototype: axe, to: club, id: again}");
    kill_and_restart();
    EXPECT_EQ(proto_of(fresh), "club");
}

TEST_F(Migrating, ANewWorldHasNoNeedOfOldRules) {
    world.reset();
    fs::remove_all(folder / "data");
    write_rules("- remove_prototype: axe");
    start();
    const Id axe = make("axe");
    kill_and_restart();
    EXPECT_EQ(where(axe), "live");
}

TEST_F(Migrating, AnOlderCopyIsMigratedWhenItIsOpened) {
    const Id axe = make("axe");
    world.reset();
    fs::copy(folder / "data/world", folder / "copy");
    write_rules("- {rename_prototype: axe, to: club}");
    start();
    world.reset();
    fs::remove_all(folder / "data/world");
    fs::rename(folder / "copy", folder / "data/world");
    kill_and_restart();
    EXPECT_EQ(proto_of(axe), "club");
}

TEST_F(Migrating, HappensExactlyOnceWhereverAKillCutsTheLog) {
    std::vector<Id> axes(400);
    for (Id& id : axes) id = make("axe");
    // Applied twice, or to some rows only, this would show.
    write_rules(
        "- {rename_prototype: axe, to: spare}\n- {rename_prototype: club, to: axe}\n"
        "- {rename_prototype: spare, to: club}");
    run_and_kill([](support::ServerProcess& /*server*/) {});
    fs::rename(folder / "data/world", folder / "killed");
    for (std::uintmax_t quarters = 0; quarters <= 4; ++quarters) {
        world.reset();
        fs::remove_all(folder / "data/world");
        fs::copy(folder / "killed", folder / "data/world");
        for (const auto& file : fs::directory_iterator{folder / "data/world"}) {
            if (file.path().extension() != ".log") continue;
            fs::resize_file(file, fs::file_size(file) * quarters / 4);
        }
        start();
        EXPECT_EQ(world->log().find("becomes") != std::string::npos, quarters < 4);
        for (const Id id : axes) ASSERT_EQ(proto_of(id), "club") << quarters;
    }
}

TEST_F(Migrating, AnyProblemStopsTheStartWithNothingChanged) {
    const Id id = make("axe");
    make("bag");
    make("bag");
    set(id, "game.needed", "club");
    set(id, "game.prices", "{axe: 1, bag: 2}");
    set(id, "game.old", "1");
    set(id, "game.other", "2");
    const auto before = stored_keys();
    const auto expect_refusal = [&](std::string_view rules, const std::string& expected) {
        write_rules(rules);
        EXPECT_THAT(start_failure(), HasSubstr(expected));
        EXPECT_TRUE(stored_keys() == before) << rules;
    };
    expect_refusal("- remove_property: game.old\n- remove_prototype: club",
                   cat("'club' in 'game.needed' is required: entity ", id));
    expect_refusal("- {rename_prototype: club, to: typo}", "no prototype 'typo'");
    expect_refusal("- {rename_prototype: axe, to: bag}", "two keys of 'game.prices'");
    expect_refusal("- {rename_property: game.old, to: game.other}", "two values");
    expect_refusal("- {rename_property: game.old, to: game.typo}", "undeclared property");
    define({"axe", "bag", "club"}, "game.old: {type: text}");
    expect_refusal("[]", "'game.old' is declared as text but was stored as int");
    define({"axe", "bag"});
    expect_refusal("- remove_prototype: club", "'game.needed' may refer to a prototype");
    define({"club"}, references);
    expect_refusal(
        "[]", cat("prototype 'axe': entity ", id, "\n  no thing prototype 'bag': entity ", id + 1,
                  " and 1 more\n  Put each missing prototype back"));
    define({"axe", "bag", "club"}, references);
    kill_and_restart();
    EXPECT_EQ(get(id, "game.old"), "1");
}

TEST_F(Migrating, ADryRunSaysWhatWouldChangeAndChangesNothing) {
    const Id bag = make("bag");
    const Id axe = make("axe", bag);
    folder.write("next.yaml", "- remove_prototype: bag");
    const Value report = world->admin("storage.dry_run", {{"path", "next.yaml"}});
    const std::string held = cat("dropped with its holder: entity ", axe);
    EXPECT_EQ(report, Value::map({{"rules", Value::list({"remove_prototype bag"})},
                                  {"changes", Value::list({held, cat("dropped with prototype ",
                                                                     "'bag': entity ", bag)})},
                                  {"problems", Value::list()}}));
    const auto before = stored_keys();
    const support::Outcome outcome = run_program(
        "run", {"--set", "persistence.dry_run=true", "--set", "persistence.migrations=next.yaml"});
    EXPECT_THAT(outcome.output + outcome.errors, AllOf(HasSubstr(held), HasSubstr("go ahead")));
    EXPECT_TRUE(stored_keys() == before);
    kill_and_restart();
    EXPECT_EQ(where(axe), "live");
}

TEST_F(Migrating, CheckNamesThePlaceOfABadRule) {
    const std::map<std::string, std::string> cases{
        {"remove_prototype: axe", "expected a list"},
        {"- axe", "a rule is a map"},
        {"- remove_prototyp: axe", "unknown key"},
        {"- remove_prototype: 7", "takes a text"},
        {"- rename_prototype: axe", "needs 'to'"},
        {"- {remove_prototype: axe, to: club}", "takes no 'to'"},
        {"- {remove_prototype: axe, remove_property: a}", "a rule of its own"},
        {"- {rename_prototype: axe, to: axe}", "is the old one"},
        {"- remove_property: kernel.keys", "belongs to the server"},
        {"[{remove_property: a}, {remove_property: a}]", "give it an 'id'"}};
    for (const auto& [rules, expected] : cases) {
        write_rules(rules);
        const support::Outcome outcome = run_program("check");
        EXPECT_EQ(outcome.exit_code, 1);
        EXPECT_THAT(outcome.errors, AllOf(HasSubstr("rules.yaml:1:"), HasSubstr(expected)));
    }
}

/// With the bundled game modules.
class MigratingAGame : public OldWorld {
protected:
    MigratingAGame() { define({}); }

    void use_map(std::string_view name, std::string_view more_modules) {
        folder.write("content/field.tmx", R"(<map orientation="orthogonal" width="20" height="20" )"
                                          R"(tilewidth="32" tileheight="32"/>)");
        folder.write("content/places.yaml", cat(name, ": {type: map, maps.grid: field.tmx}\n"));
        modules = cat("  maps: {generate: [", name, "]}\n", more_modules);
    }
    Value all_maps() { return world->admin("entities.list", {{"type", "map"}}); }
};

TEST_F(MigratingAGame, ARenamedMapIsNotGeneratedAgain) {
    use_map("field", "");
    start();
    const Value before = all_maps();
    ASSERT_EQ(before.size(), 1U);
    use_map("meadow", "");
    write_rules("- {rename_prototype: field, to: meadow}");
    kill_and_restart();
    EXPECT_EQ(all_maps(), before);
}

TEST_F(MigratingAGame, AStartWithoutSomeModulesDestroysNoneOfTheirData) {
    constexpr std::string_view all = "  critters:\n  items:\n  accounts:\n";
    constexpr std::string_view kinds = "walker: {type: critter}\ncoin: {type: item}\n";
    use_map("field", all);
    folder.write("content/kinds.yaml", kinds);
    start();
    const Value map = all_maps().at(0);
    const Id walker = decode<Id>(world->admin(
        "critters.create", {{"proto", "walker"}, {"map", map}, {"at", Value::list({1, 1})}}));
    world->admin("items.add", {{"holder", walker}, {"proto", "coin"}, {"count", 1}});
    world->admin("accounts.create", {{"name", "ann"}, {"password", "a long password"}});
    world->admin("accounts.grant", {{"name", "ann"}, {"role", "moderator"}});
    const Value account = world->admin("accounts.get", {{"name", "ann"}});

    // Without their prototypes the start is refused.
    use_map("field", "");
    fs::remove(folder / "content/kinds.yaml");
    EXPECT_THAT(start_failure(), AllOf(HasSubstr("'walker'"), HasSubstr("'coin'")));

    // Entities without one load, and their rows are written again.
    use_map("field", "  critters:\n  items:\n");
    folder.write("content/kinds.yaml", kinds);
    start();
    world->admin("ledger.ring", {{"entity", account["account"]}});
    kill_and_restart();

    use_map("field", all);
    kill_and_restart();
    EXPECT_EQ(world->admin("accounts.get", {{"name", "ann"}}), account);
    EXPECT_EQ(describe(walker)["children"].size(), 1U);
}

TEST_F(MigratingAGame, ATimerThatFallsDueWithoutItsModuleWaitsForIt) {
    using namespace std::chrono_literals;
    start();
    const Id bell = make({});
    set(bell, "ledger.durable", "kept");
    world->run([&](Job& job) {
        job.schedule({.delay = 1s, .storage = Storage::durable}, ring, job.entity(bell));
    });
    world.reset();
    world.emplace(folder, "modules:\n  persistence:\n");
    world->advance(5s);
    world->run([&](Job& job) { job.entity(bell).claim("written again"); });
    kill_and_restart();
    world->settle();
    EXPECT_EQ(get(bell, "ledger.rings"), "1");
    EXPECT_EQ(get(bell, "ledger.durable"), R"("kept")");
}

}  // namespace
}  // namespace ledger
