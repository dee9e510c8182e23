#include <filesystem>
#include <limits>

#include <strake/api/collections.hpp>
#include <strake/files.hpp>

#include "archive.hpp"

namespace strake::testing {
namespace {

class Transfer : public Archive {
public:
    /// Returns the file's text.
    std::string export_of(std::optional<Entity> top) {
        world->admin("persistence.export", {{"path", file}, {"id", to_value(top)}});
        return read_file(file, std::size_t{1} << 24U);
    }
    /// Onto the map. Keeps the whole answer in `report`.
    Entity import_file(bool adopt = false) {
        report = world->admin("persistence.import",
                              {{"path", file}, {"holder", map.id()}, {"adopt", adopt}});
        return decode<std::optional<Entity>>(report["entity"]).value_or(Entity{});
    }
    std::string why_left_out(Entity item) const {
        for (const View each : report["left_out"].items()) {
            if (each["id"] == item.id()) return std::string{each["why"].as_text()};
        }
        return "";
    }
    Value entity_count() { return world->admin("status")["entities"]; }

    /// Gives `ann` a value of each kind, a resource, references, a unique key and a timer.
    Entity furnish() {
        const Entity bag = make("bag", ann);
        make("coin", bag, 9);
        world->admin("keepsakes.paint", {{"id", ann.id()}, {"text", "a smile"}});
        world->run([&](Job& job) {
            const Entity her = job.entity(ann.id());
            her.set(keepsakes::anything, awkward);
            her.set(keepsakes::favourite, bag);
            her.set(keepsakes::debts, bob, 5);
            her.claim("ann");
            job.schedule({.delay = 10s, .storage = Storage::durable}, keepsakes::owe, her, bag,
                         static_cast<std::int64_t>(bag.id()));
        });
        return bag;
    }
    std::string portrait_of(Entity entity) {
        const Resource portrait = get(entity, keepsakes::portrait);
        return world->run([&](Job& job) { return std::string{job.host().resource(portrait)}; });
    }

    std::string file = folder / "export.json";
    Value report;
    Value awkward = Value::list(
        {View::bytes({"\0\xff", 2}), 2.0, 0.1, -1e300, 5e-324, View{},
         std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max(),
         std::string_view{"\"\\\n\0é\u0085", 8}, Value::map({{1, "one"}, {"1", "text"}}),
         Value::map({{"$bytes", "00"}}), Value::map(), Value::list()});
};

using Debts = std::map<Entity, std::int64_t>;

TEST_F(Transfer, BringsBackAnErasedCharacterWithReferencesFollowingNewIds) {
    const Entity old_bag = furnish();
    world->admin("storage.unload", {{"entity", ann.id()}});
    export_of(ann);
    erase(ann);
    const Entity back = import_file();
    EXPECT_EQ(to_json(report["left_out"]) + to_json(report["changed"]), "[][]");
    open();
    world->admin("storage.load", {{"id", back.id()}});

    EXPECT_NE(back, ann);
    EXPECT_EQ(coins(back), 9);
    const Entity bag = children(back, items::type).at(0);
    EXPECT_EQ(get(back, keepsakes::anything), awkward);
    EXPECT_EQ(get(back, keepsakes::favourite), bag);
    EXPECT_EQ(world->run([](Job& job) { return job.lookup("ann"); }), back);
    EXPECT_EQ(history_of(bag)["origins"].at(0)["imported"], old_bag.id());
    world->advance(10s);
    EXPECT_EQ(get(back, keepsakes::debts), (Debts{{bob, 5}, {bag, old_bag.id()}}));
}

TEST_F(Transfer, PutsItOnAMapOrInNoHolder) {
    export_of(ann);
    erase(ann);
    const Entity back = import_file();
    EXPECT_NE(cell_of(back), (Cell{-1, -1}));
    EXPECT_EQ(children(map, critters::type), (std::vector{bob, back}));
    const Value loose = world->admin("persistence.import", {{"path", file}});
    EXPECT_EQ(cell_of(decode<Entity>(loose["entity"])), (Cell{-1, -1}));
}

TEST_F(Transfer, LeavesOutWhatWasGivenAwayMergedSplitOffOrUsedUp) {
    const Entity given = make("bag", ann);
    const Entity inside = make("coin", given, 2);
    const Entity merged = make("coin", make("bag", ann), 3);
    const Entity used = make("coin", make("bag", ann), 4);
    const Entity split = make("coin", ann, 10);
    const Entity lost_elsewhere = make("bag", ann);
    const Entity carl = walker({30, 30});
    make("coin", bob, 1);
    export_of(ann);
    call(items::move, given, bob);
    call(items::move, merged, bob);
    call(items::move, split, bob, 7);
    call(items::destroy, used);
    call(items::move, lost_elsewhere, carl);
    erase(carl);
    erase(ann);

    EXPECT_EQ(coins(import_file()), 3);
    EXPECT_EQ(coins(bob), 1 + 2 + 3 + 7);
    EXPECT_MENTIONS(why_left_out(given), "still exists");
    EXPECT_MENTIONS(why_left_out(inside), "its holder");
    EXPECT_MENTIONS(why_left_out(merged), "merged");
    EXPECT_MENTIONS(why_left_out(used), "used up");
    EXPECT_MENTIONS(why_left_out(lost_elsewhere), "changed hands");
    EXPECT_MENTIONS(to_json(report["changed"]), "7 of its 10");
}

TEST_F(Transfer, BringsAnItemBackOnlyOnce) {
    const Entity purse = make("coin", ann, 5);
    export_of(ann);
    EXPECT_EQ(coins(import_file(true)), 0);
    erase(ann);
    const Entity first = import_file();
    EXPECT_EQ(coins(first), 5);
    call(items::give, first, bob, "coin", 5);
    erase(first);
    open();
    EXPECT_EQ(coins(import_file()), 0);
    EXPECT_MENTIONS(why_left_out(purse), "imported before");
}

TEST_F(Transfer, LeavesOutWhatTheHistoryCannotProve) {
    open("{history: 0}");
    const Entity purse = make("coin", ann, 5);
    export_of(ann);
    erase(ann);
    EXPECT_EQ(coins(import_file()), 0);
    EXPECT_MENTIONS(why_left_out(purse), "does not show");
}

TEST_F(Transfer, AnotherWorldTakesItemsOnlyWhenAdoptedAndOnlyOnce) {
    world->advance(60s);
    furnish();
    export_of(ann);
    open_another();
    EXPECT_EQ(coins(import_file()), 0);
    const Entity guest = import_file(true);
    EXPECT_EQ(coins(guest), 9);
    EXPECT_MENTIONS(to_json(report["changed"]), "keepsakes.debts");
    EXPECT_MENTIONS(to_json(report["changed"]), "the unique key 'ann'");
    EXPECT_EQ(coins(import_file(true)), 0);
    open();
    EXPECT_EQ(portrait_of(guest), "a smile");
    EXPECT_EQ(get(guest, keepsakes::debts), Debts{});
    world->advance(10s);
    EXPECT_EQ(get(guest, keepsakes::debts).size(), 1U);
}

TEST_F(Transfer, IsAllOrNothing) {
    furnish();
    export_of(ann);
    EXPECT_REFUSED(import_file(), "key_taken");
    erase(ann);
    const Value before = entity_count();
    set(Entity{STRAKE_WORLD_ID}, keepsakes::sulking, true);
    EXPECT_REFUSED(import_file(), "sulking");
    EXPECT_EQ(entity_count(), before);
    set(Entity{STRAKE_WORLD_ID}, keepsakes::sulking, false);
    EXPECT_EQ(coins(import_file()), 9);
}

TEST_F(Transfer, ReadsAFileThatWasSavedAsUtf16) {
    furnish();
    std::string wide = "\xff\xfe";
    for (const char letter : export_of(ann)) {
        // Only ASCII is widened so simply.
        wide += {(letter & 0x80) == 0 ? letter : '?', '\0'};
    }
    erase(ann);
    folder.write("export.json", wide);
    EXPECT_EQ(coins(import_file()), 9);
}

TEST_F(Transfer, RefusesABadFileAndSaysWhy) {
    const Entity bag = furnish();
    const std::string good = export_of(ann);
    erase(ann);
    const Value before = entity_count();
    const std::vector<std::array<std::string, 3>> edits{
        {"\n}}", "", "unexpected end"},
        {R"("strake_export":1)", R"("strake_export":2)", "format 2"},
        {"strake_export", "other", "not a file that"},
        {R"("proto":"bag")", R"("proto":"sack")", "no item prototype 'sack'"},
        {R"("type":"critter")", R"("type":"dragon")", "the type 'dragon'"},
        {R"("items.stack":9)", R"("items.stack":"9")", "takes int"},
        {R"("items.stack":9)", R"("items.stack":-9)", "at least 1"},
        {R"("items.stack":9)", R"("items.stack":9,"items.stack":9)", "twice"},
        {R"("items.stack":9)", R"("items.stack":99999999999999999999)", "too large"},
        {R"("items.stack":9)", R"("x":)" + std::string(200, '['), "nested"},
        {cat(R"("id":)", bag.id()), cat(R"("id":)", ann.id()), "twice"},
        {cat(R"("holder":)", ann.id()), cat(R"("holder":)", bag.id()), "not within"},
        {to_hex("a smile"), to_hex("a frown"), "hash"},
        {"[10000,", "[-1,", "timer"}};
    for (const auto& [from, to, complaint] : edits) {
        std::string bad = good;
        ASSERT_NE(bad.find(from), std::string::npos) << from;
        folder.write("export.json", bad.replace(bad.find(from), from.size(), to));
        EXPECT_MENTIONS(failure_message([&] { import_file(); }), complaint);
    }
    EXPECT_EQ(entity_count(), before);
}

TEST_F(Transfer, ExportReplacesOnlyAnExport) {
    EXPECT_REFUSED(export_of(Entity{999'999}), "unknown_entity");
    EXPECT_FALSE(std::filesystem::exists(file));
    EXPECT_NE(export_of(ann), export_of(bob));
    folder.write("export.json", "precious");
    EXPECT_REFUSED(export_of(ann), "exists");
}

TEST_F(Transfer, AWholeWorldFillsAnEmptyOneAtTheStart) {
    world->advance(60s);
    const Entity bag = furnish();
    call(collections::put, "scores", "ann", View{3});
    make("coin", bob, 2);
    world->admin("storage.unload", {{"entity", bob.id()}});
    const auto entities_in = [](const std::string& text) {
        return text.substr(text.find(R"("entities")"));
    };
    const std::string original = export_of(std::nullopt);
    EXPECT_REFUSED(import_file(), "whole_world");

    open_another("{import: export.json}");
    EXPECT_EQ(entities_in(export_of(std::nullopt)), entities_in(original));
    EXPECT_EQ(portrait_of(ann), "a smile");
    EXPECT_EQ(call(collections::size, "scores"), 1);
    EXPECT_GT(make("bag", ann), bag);
    world->advance(10s);
    EXPECT_EQ(get(ann, keepsakes::debts).size(), 2U);

    make("coin", ann, 1);
    open("{import: export.json}");
    EXPECT_EQ(coins(ann), 10);
}

TEST_F(Transfer, AWholeWorldRemembersItsMigrations) {
    folder.write("rules.yaml", "- {rename_prototype: bag, to: coin}\n");
    open("{migrations: rules.yaml}");
    make("bag", ann);
    export_of(std::nullopt);
    open_another("{migrations: rules.yaml, import: export.json}");
    EXPECT_EQ(call(items::count, ann, "bag"), 1);
}

TEST_F(Transfer, ABadFileStopsTheStartAndLeavesTheWorldEmpty) {
    const std::string whole = export_of(std::nullopt);
    export_of(ann);
    EXPECT_MENTIONS(failure_message([&] { open_another("{import: export.json}"); }),
                    "not a whole world");
    folder.write("export.json", whole);
    open("{import: export.json}");
    EXPECT_TRUE(exists(bob));
}

}  // namespace
}  // namespace strake::testing
