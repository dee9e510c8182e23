#include <strake/api/actions.hpp>
#include <strake/api/combat.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/research.hpp>

#include "adventure.hpp"

namespace gameplay {
namespace {
using strake::testing::refusal_code;

constexpr Cell north_road{32, 14};
constexpr Cell smithy{23, 14};
constexpr Cell study{21, 24};
constexpr Cell village_gate{32, 0};
constexpr Cell wolf_country{26, 36};
constexpr Cell way_home{26, 47};

class Quest : public ::testing::Test, public Adventure {
protected:
    std::string stage() const { return std::string{self().get("quest.stage").as_text()}; }
    bool is_acting() const { return self().get(actions::progress).has_value(); }

    void talk_to_the_warden() { call("quest.talk", {visit("warden", north_road)}); }

    void finish_action() {
        wait_until("an action", [&] { return !is_acting(); });
        EXPECT_EQ(self().get(actions::outcome).value().why, actions::Ending::done);
    }

    /// The action is the same afterwards, and ends when it would have.
    void finish_action_through_swaps() {
        wait(Millis{300});
        const Value before = self().get(actions::progress.name);
        ASSERT_FALSE(before.is_nil());
        swap_gameplay();
        wait(Millis{0});
        EXPECT_EQ(self().get(actions::progress.name), before);
        finish_action();
        EXPECT_EQ(self().get(actions::outcome).value().at, decode<Millis>(before["end"]));
    }

    void gather(std::string_view source) {
        call("actions.gather", {visit(source, north_road)});
        finish_action();
    }

    /// Every module is swapped once the wolf has been wounded.
    void kill_a_wolf() {
        Id wolf = 0;
        bool swapped = false;
        wait_until("the death of a wolf", [&] {
            if (stage() != "hunt") return true;
            if (mirror().find(wolf) == nullptr) wolf = nearest("wolf");
            if (wolf == 0 || close_in_on(wolf)) return false;
            Value outcome;
            const std::string code = refusal_code([&] { outcome = call("combat.attack", {wolf}); });
            EXPECT_TRUE(code.empty() || code == "too_soon" || code == "too_far") << code;
            if (outcome == View{"hit"} && !std::exchange(swapped, true)) {
                const Value wounded = mirror().find(wolf)->get(combat::health.name);
                EXPECT_FALSE(wounded.is_nil());
                swap_gameplay();
                wait(Millis{0});
                EXPECT_EQ(mirror().find(wolf)->get(combat::health.name), wounded);
            }
            return false;
        });
        EXPECT_TRUE(swapped);
        EXPECT_EQ(mirror().entities().at(wolf).get(critters::condition), critters::Condition::dead);
    }

    void make_a_spear() {
        talk_to_the_warden();
        EXPECT_EQ(stage(), "arm");
        call("actions.gather", {visit("deadfall", north_road)});
        finish_action_through_swaps();
        EXPECT_EQ(count("wood"), 2);
        gather("flint_bed");
        EXPECT_EQ(count("flint"), 1);

        call("crafting.craft", {"make_spear"});
        finish_action_through_swaps();
        EXPECT_EQ(count("spear"), 1);
        EXPECT_EQ(count("wood") + count("flint"), 0);
        EXPECT_EQ(stage(), "hunt");
        call("items.equip", {nearest("spear"), "hand"});
    }

    void restart_while_crafting() {
        gather("deadfall");
        gather("deadfall");
        gather("flint_bed");
        call("crafting.craft", {"make_spear"});
        wait(Millis{700});
        ASSERT_TRUE(is_acting());
        const Id before = self().id;
        restart();
        wait(Millis{5000});
        EXPECT_EQ(self().id, before);
        EXPECT_EQ(count("spear"), 1);
        EXPECT_EQ(count("wood"), 4);
        EXPECT_EQ(count("flint"), 1);
        EXPECT_EQ(stage(), "hunt");
    }

    void research_the_bow() {
        visit("workbench", smithy);
        EXPECT_REFUSED(call("crafting.craft", {"make_bow"}), "not_researched");
        call("research.read", {nearest("bowyers_notes")});
        call("research.study", {visit("study_desk", study), "bowyery"});
        wait(Millis{3000});
        swap_gameplay();
        wait(Millis{0});
        ASSERT_TRUE(self().get(research::work).has_value());
        wait_until("a discovery", [&] { return self().get(research::discovery) == "bowyery"; });
    }
};

TEST_F(Quest, IsPlayedToItsEndThroughSwapsAndARestart) {
    ASSERT_NO_FATAL_FAILURE(make_a_spear());
    ASSERT_NO_FATAL_FAILURE(restart_while_crafting());

    walk_to(village_gate);
    ASSERT_EQ(mirror().map()->proto, "wilds");
    walk_to(wolf_country);
    kill_a_wolf();
    EXPECT_EQ(stage(), "report");
    walk_to(way_home);
    ASSERT_EQ(mirror().map()->proto, "village");
    talk_to_the_warden();
    EXPECT_EQ(stage(), "done");

    ASSERT_NO_FATAL_FAILURE(research_the_bow());
    visit("workbench", smithy);
    call("crafting.craft", {"make_bow"});
    finish_action();
    EXPECT_EQ(count("bow"), 1);
    EXPECT_EQ(count("wood"), 1);
    EXPECT_EQ(count("sinew") + count("bowyers_notes"), 0);

    EXPECT_FALSE(was_dropped());
    EXPECT_EQ(differences(), "[]");
}

}  // namespace
}  // namespace gameplay
