// Scripts as the updater delivers them to the whole client, and the demo's.
#include <gmock/gmock.h>

#include "game/app/seat.hpp"
#include "stage.hpp"
#include "support/paths.hpp"

namespace script_tests {
namespace {

TEST(DeliveredScripts, ANewReleaseTakesThePlaceOfTheOldAndSimulatedInputReachesTheServer) {
    online::Game game;
    const auto publish = [&](std::string_view code) {
        game.folder().write("published/scripts/main.js", code);
        game.world().admin("updater.publish");
    };
    publish("strake.on('draw.interface', function (free) { ui.label(free, 'first'); });");
    AppOptions options = seat::options_for(game.folder() / "data", game.folder() / "home");
    options.guest = true;
    options.release_interval = Millis{20};
    seat::Seat ada{options};
    ada.until_shown("first");

    publish(R"js(
        strake.on("draw.interface", function (free) {
            var coins = strake.self.children("item")[0];
            if (ui.button("test.drop", ui.cut_top(free, 32), "second")) {
                strake.call("items.drop", coins, 5);
            }
        });
        strake.schedule(function retry() { if (!input.click("test.drop")) strake.schedule(retry); });)js");
    ada.until([&] { return game.coins(ada.self()) == 15; });
    EXPECT_THAT(ada.shown(), ::testing::Not(::testing::HasSubstr("first")));

    game.edit_content("bag:", "content.texts: {en: {test.new: Third}}\nbag:");
    publish("strake.on('draw.interface', function (at) { ui.label(at, texts.get('test.new')); });");
    ada.until_shown("Third");
}

class DemoScripts : public ::testing::Test {
protected:
    void SetUp() override { seat_.until(Screen::playing); }
    void TearDown() override { EXPECT_THAT(seat_.warnings(), ::testing::IsEmpty()); }

    bool shows(std::string_view text) { return online::contains(seat_.shown(), text); }
    /// `me` is the player's critter.
    Value server(std::string_view code) {
        return world_.admin("scripting.eval",
                            {{"code", cat("var me = strake.entity(", seat_.self(), "); ", code)}});
    }
    std::int64_t count(std::string_view proto) {
        return server(cat("items.count(me, '", proto, "')")).as_int();
    }

    /// Puts the player beside it, and waits until the client shows that.
    Id visit(std::string_view proto) {
        const auto id = decode<Id>(server(
            cat("var it = me.holder.children('critter').find(function (c) { return c.proto === '",
                proto,
                "'; }); var at = it['maps.cell'];"
                "critters.transfer(me, me.holder, [at.x - 1, at.y]); it")));
        bool is_told = false;
        seat_->client()->compare_view([&](const client::Reply&) { is_told = true; });
        seat_.until([&] { return is_told && seat_->view()->bounds_of(id).has_value(); });
        seat_.frame();
        return id;
    }
    void click_on(Id entity, Button button = Button::left) {
        seat_.click(seat_->view()->bounds_of(entity)->centre(), button);
    }
    AppOptions as_guest() const {
        AppOptions options = seat::options_for(folder_ / "data", folder_ / "home");
        options.guest = true;
        return options;
    }

    strake::testing::TempFolder folder_;
    strake::testing::World world_{{.config = support::source_path("config/demo.yaml"),
                                   .set = {"scripting.time_limit_ms=60000"},
                                   .data = folder_ / "data",
                                   .twice = false,
                                   .fake_network = false}};
    seat::Seat seat_{as_guest()};
};

TEST_F(DemoScripts, TheTrackerFollowsWhatTheWardenAndTheInnkeeperAsk) {
    seat_.until_shown("Talk to the warden in the square.");
    const Id warden = visit("warden");
    click_on(warden);
    seat_.until_shown("Make yourself a spear");
    seat_.until_shown("0 / 2");
    seat_.press("escape");
    server("items.create('wood', me, 2); items.create('flint', me, 1)");
    seat_.until_shown("Press C and make a spear.");
    EXPECT_FALSE(seat_->widgets().find("dialogue"));
    EXPECT_FALSE(seat_->interface()->showing("menu"));
    server("items.create('spear', me); me['quest.stage'] = 'hunt'");
    seat_.until_shown("Take your weapon in hand");
    seat_.press("1");
    seat_.until_shown("kill a wolf");
    server("me['quest.stage'] = 'report'");
    seat_.until_shown("Return to the warden.");
    click_on(warden);
    seat_.until_shown("my father's notes");
    EXPECT_EQ(count("bowyers_notes"), 1);
    seat_.until_shown("read the bowyer's notes");
    server("research.grant('valley_folk', 'bowyery'); me['quest.stage'] = 'report'");
    seat_.until_shown("Return to the warden.");
    click_on(warden);
    seat_.until_shown("and some arrows");

    const Id innkeeper = visit("innkeeper");
    EXPECT_FALSE(seat_->widgets().find("dialogue")) << "the warden is out of earshot";
    click_on(innkeeper);
    seat_.until_shown("Would you fetch it?");
    seat_.click("dialogue.leave");
    server("items.create('lantern', me)");
    seat_.until_shown("Take the lantern to the innkeeper.");
    click_on(innkeeper);
    seat_.until_shown("There it is!");
    EXPECT_EQ(count("coin"), 45);
    EXPECT_FALSE(shows("The lost lantern"));
}

TEST_F(DemoScripts, ThePlayerTradesAndBefriendsTheDog) {
    click_on(visit("trader"));
    seat_.until_shown("You have nothing to sell.");
    seat_.click("trade.count.5");
    seat_.click("trade.buy.berries");
    seat_.until_shown("Berries ×5");
    EXPECT_EQ(count("berries"), 5);
    const std::int64_t coins = count("coin");
    EXPECT_LT(coins, 20);
    seat_.click(cat("trade.sell.", server("items.create('pelt', me)").as_int()));
    seat_.until([&] { return count("pelt") == 0; });
    EXPECT_GT(count("coin"), coins);
    seat_.click("trade.close");

    server("items.create('raw_meat', me)");
    const Id dog = visit("dog");
    const auto follows = [&] {
        return server(cat("strake.entity(", dog, ")['ai.leader'] === me")).as_bool();
    };
    click_on(dog);
    seat_.until_shown("Burr follows you now.");
    EXPECT_TRUE(follows());
    EXPECT_EQ(count("raw_meat"), 0);
    click_on(dog, Button::right);
    seat_.click("menu.stay");
    seat_.until_shown("Burr stays here.");
    EXPECT_FALSE(follows());
    click_on(dog, Button::right);
    seat_.until([&] { return seat_->widgets().find("menu.pet").has_value(); });
    EXPECT_FALSE(seat_->widgets().find("menu.stay"));
    EXPECT_THAT(seat_.frontend().played(), ::testing::Contains(::testing::Field(
                                               &NullFrontend::Played::name, "sounds/bark.wav")));
}

}  // namespace
}  // namespace script_tests
