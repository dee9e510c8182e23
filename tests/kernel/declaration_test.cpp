// What a job can learn of declarations and of its own origin.
#include "boxes.hpp"

namespace support {
namespace {

enum class Hand : std::uint8_t { left, right };
constexpr std::array<std::string_view, 2> names_of(Hand /*any*/) {
    return {"left", "right"};
}

constexpr Property<Hand> strong_hand{"hand", Audience::owner, Storage::none, Hand::right};
constexpr Property<int> volume{.name = "volume", .bounds = {0, 11}, .writers = Callers::players};

class Declared : public Boxes {};

TEST_F(Declared, AnEnumTravelsByNameAndOnlyItsMembersPass) {
    world.install("hands", [](Module& module) {
        module.declare(strong_hand);
        module.provide("use", [](Job& job, Hand hand) { job.world().set(strong_hand, hand); },
                       {{"hand"}});
    });
    EXPECT_EQ(read(STRAKE_WORLD_ID, strong_hand), Hand::right);
    world.admin("use", {{"hand", "left"}});
    EXPECT_TRUE(has(snapshot(STRAKE_WORLD_ID), R"("hand":"left")"));
    EXPECT_TRUE(has(failure_message([&] { world.admin("use", {{"hand", "third"}}); }),
                    "'third' is not one of left, right"));
}

TEST_F(Declared, AnEnumMayGainMembersOnlyAtItsEnd) {
    int count = 0;
    const auto accepts = [&](std::string_view type) {
        return refusal_code([&] {
                   world.install(cat("sides", ++count), [&](Module& module) {
                       module.declare("", {"sides", type, Kind::list});
                   });
               })
            .empty();
    };
    ASSERT_TRUE(accepts("list<enum<a|b>>"));
    EXPECT_TRUE(accepts("list<enum<a|b|c>>"));
    for (const char* other : {"list<enum<b|a>>", "list<enum<a|bc>>", "list<text>", "enum<a|b>"}) {
        EXPECT_FALSE(accepts(other)) << other;
    }
}

TEST_F(Declared, AJobReadsBoundsAndWriters) {
    world.install("amplifier", [](Module& module) { module.declare(volume); });
    world.run([](Job& job) {
        const PropertyInfo info = job.declaration("volume");
        EXPECT_EQ(info.type, "int");
        EXPECT_EQ(info.bounds, volume.bounds);
        EXPECT_EQ(info.writers, Callers::players);
    });
    for (const char* name : {"volum", "kernel.keys"}) {
        EXPECT_EQ(refusal_of([&](Job& job) { job.declaration(name); }), "unknown_property");
    }
}

TEST_F(Declared, TheOriginIsTheFirstOperationCalledForSomeoneOutside) {
    const auto origin_of = [](Job& job) {
        const Job::Origin origin = job.origin();
        return cat(origin.operation, " ", static_cast<int>(origin.caller), " ", origin.actor);
    };
    world.install("origins", [&](Module& module) {
        module.provide("inner", origin_of, {});
        module.provide("outer", [](Job& job, Actor) { return job.call("inner", {}); },
                       {{"actor"}, "", Callers::players});
    });
    EXPECT_EQ(world.admin("inner"), "inner 1 0");
    world.run([&](Job& job) {
        EXPECT_EQ(origin_of(job), "test 0 0");
        const std::array args{View{STRAKE_WORLD_ID}.raw()};
        EXPECT_EQ(job.call("outer", args, Caller::player), "outer 2 1");
    });
}

}  // namespace
}  // namespace support
