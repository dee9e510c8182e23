// The client's mirror, fed by hand.
#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/msgpack.hpp>

#include "views.hpp"

namespace {
using namespace online;
using wire::Tag;

Value parsed(Tag tag, std::initializer_list<View> items) {
    return unpack(message(tag, items));
}

Value whole(Id id, Id holder, View values = Value::map(), std::string_view slot = "") {
    return Value::list({id, "critter", "", holder, slot, values});
}

Value entering(std::initializer_list<View> entities) {
    return parsed(Tag::enter, {Value::list(entities)});
}

Value fresh_view(Id self, std::initializer_list<View> entities, bool keeps_game = false) {
    return parsed(Tag::reset, {self, Value::list(entities), keeps_game});
}

/// The events, such as "appeared 2, changed 2 hp".
std::string applied(client::Mirror& mirror, View message) {
    EXPECT_TRUE(mirror.apply(message));
    std::vector<std::string> lines;
    lines.reserve(mirror.events().size());
    for (const client::ViewEvent& event : mirror.events()) {
        lines.push_back(
            cat(name_of(event.kind), " ", event.id, event.name.empty() ? "" : " ", event.name));
    }
    return join(lines, ", ");
}

TEST(Mirror, ForgetsWhatALeavingEntityHolds) {
    client::Mirror mirror;
    mirror.apply(entering({whole(2, 0), whole(3, 2), whole(6, 2), whole(4, 3), whole(5, 4)}));
    EXPECT_EQ(applied(mirror, parsed(Tag::leave, {3})),
              "disappeared 5, disappeared 4, disappeared 3");
    EXPECT_EQ(mirror.events()[0].entity->holder, 4U);
    EXPECT_EQ(mirror.entities().size(), 2U);
    ASSERT_EQ(mirror.children(2).size(), 1U);
    EXPECT_EQ(mirror.children(2)[0]->id, 6U);
    EXPECT_EQ(applied(mirror, parsed(Tag::leave, {3})), "");
}

TEST(Mirror, ForgetsWhatAnEntityHeldBeforeItEnteredWithAnotherHolder) {
    client::Mirror mirror;
    mirror.apply(entering({whole(2, 0), whole(3, 2), whole(4, 3)}));
    EXPECT_EQ(applied(mirror, entering({whole(5, 0), whole(3, 5)})),
              "appeared 5, moved 3, disappeared 4");
}

TEST(Mirror, ReadsTheServersDefaultBeforeTheConstants) {
    client::Mirror mirror;
    mirror.apply(entering({whole(2, 0, Value::map({{"critters.speed", 2}}))}));
    EXPECT_EQ(mirror.find(2)->get(critters::speed), 2.0);
    mirror.apply(parsed(Tag::set, {2, "critters.speed", View{}}));
    EXPECT_EQ(mirror.find(2)->get(critters::speed), critters::speed.fallback);
    mirror.apply(
        parsed(Tag::properties, {Value::map({{300, Value::list({"critters.speed", "real", 7})}})}));
    EXPECT_EQ(mirror.find(2)->get(critters::speed), 7.0);
    EXPECT_EQ(applied(mirror, Value::list({300, 2, 9})), "changed 2 critters.speed");
    EXPECT_EQ(mirror.find(2)->get(critters::speed), 9.0);
    EXPECT_EQ(applied(mirror, Value::list({301, 2, 9})), "");
}

TEST(Mirror, ReportsOnlyWhatAFreshViewChanges) {
    client::Mirror mirror;
    const Value healthy = Value::map({{"hp", 9}, {"mana", 1}});
    const Value view = fresh_view(2, {whole(2, 0, healthy), whole(3, 2), whole(4, 0)});
    EXPECT_EQ(applied(mirror, view), "appeared 2, appeared 3, appeared 4, reset 2");
    const client::MirroredEntity* before = mirror.self();
    EXPECT_EQ(applied(mirror, view), "reset 2");
    EXPECT_EQ(mirror.self(), before);

    const Value hurt = Value::map({{"hp", 5}, {"limps", true}});
    EXPECT_EQ(applied(mirror, fresh_view(2, {whole(2, 0, hurt), whole(5, 0), whole(3, 5)})),
              "changed 2 hp, changed 2 mana, changed 2 limps, appeared 5, moved 3, "
              "disappeared 4, reset 2");
    EXPECT_EQ(mirror.events()[0].value, View{9});
    EXPECT_EQ(mirror.events()[4].old_holder, 2U);
}

TEST(Mirror, KeepsTheGameThroughAChangeOfPlace) {
    client::Mirror mirror;
    mirror.apply(fresh_view(9, {whole(1, 0), whole(2, 1), whole(3, 0), whole(9, 3)}));
    EXPECT_EQ(applied(mirror, fresh_view(9, {whole(4, 0), whole(9, 4)}, true)),
              "appeared 4, moved 9, disappeared 3, reset 9");
    EXPECT_EQ(mirror.children(mirror.world()->id).size(), 1U);
}

TEST(Mirror, TellsWhichElementChanged) {
    client::Mirror mirror;
    mirror.apply(entering({whole(2, 0, Value::map({{"notes", Value::map({{1, "old"}})}}))}));
    EXPECT_EQ(applied(mirror, parsed(Tag::set_element, {2, "notes", 1, "new"})), "changed 2 notes");
    EXPECT_EQ(mirror.events()[0].key, View{1});
    EXPECT_EQ(mirror.events()[0].value, View{"old"});
    EXPECT_EQ(mirror.find(2)->get(MapProperty<int, std::string>{"notes"}, 1), "new");
    EXPECT_EQ(applied(mirror, parsed(Tag::set_element, {2, "notes", 1, "new"})), "");
}

TEST(Mirror, IsUntouchedByAMessageOfTheWrongShape) {
    client::Mirror mirror;
    const Value view = fresh_view(2, {whole(2, 0), whole(3, 2)});
    mirror.apply(view);
    for (const Value& bad :
         {fresh_view(4, {whole(4, 0), Value::list({5})}), entering({}), entering({whole(0, 0)}),
          parsed(Tag::set, {2, "hp"}), parsed(Tag::properties, {Value::map({{50, "hp"}})})}) {
        EXPECT_NE(refusal_code([&] { mirror.apply(bad); }), "") << to_json(bad);
        EXPECT_EQ(applied(mirror, view), "reset 2");
    }
}

TEST(Mirror, ReportsEntitiesThatAreMissingExtraOrDifferent) {
    client::Mirror mirror;
    for (const Id id : {2U, 3U, 4U}) mirror.apply(entering({whole(id, 0)}));
    const Value view =
        Value::list({whole(2, 0), whole(3, 0, Value::map({{"probe.for_all", "x"}})), whole(5, 0)});
    const std::vector<std::string> lines = mirror.differences(parsed(Tag::audit, {view}));
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_TRUE(lines[0].starts_with("entity 3:") && contains(lines[0], "probe.for_all"));
    EXPECT_TRUE(lines[1].starts_with("entity 5: the mirror has nothing"));
    EXPECT_TRUE(lines[2].starts_with("entity 4:") && lines[2].ends_with("the server nothing"));
}

}  // namespace
