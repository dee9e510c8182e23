// The demo, played with the mouse and keys alone, and checked on the server.
#include <cmath>
#include <map>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "seat.hpp"
#include "support/paths.hpp"

namespace {
using namespace seat;
using strake::testing::World;

class Demo : public ::testing::Test {
protected:
    Value evaluate(Id id, std::string_view code) {
        return world.admin("scripting.eval", {{"code", cat("strake.entity(", id, ")", code)}});
    }
    Value property(Id id, std::string_view name) { return evaluate(id, cat("['", name, "']")); }
    Cell cell() {
        return decode<Cell>(world.admin("critters.pose", {{"critter", ada.self()}})["cell"]);
    }
    std::int64_t count(std::string_view proto) {
        return world.admin("items.count", {{"holder", ada.self()}, {"proto", proto}}).as_int();
    }

    /// A point of the entity that nothing covers.
    std::optional<Vec> point_of(Id target) {
        const auto box = ada->view()->bounds_of(target);
        for (int step = 1; box && step < 32; ++step) {
            const Vec at =
                box->centre() + Vec{0, box->height * (0.5F - static_cast<float>(step) / 32)};
            if (ada->view()->hit(at).entity == target && !ada->widgets().covers(at)) return at;
        }
        return {};
    }

    /// The one that is nearest to the middle of the screen.
    void click_on(std::string_view proto) {
        std::map<float, Id> found;
        ada.until([&] {
            for (const auto& [id, seen] : ada->client()->mirror().entities()) {
                if (const auto at = seen.proto == proto ? point_of(id) : std::nullopt) {
                    found[std::hypot(at->x - 640, at->y - 360)] = id;
                }
            }
            return !found.empty();
        });
        ada.click(*point_of(found.begin()->second));
    }

    /// Villagers and coins lie about at random.
    Cell free_road() {
        for (const std::int32_t y : {11, 12, 13}) {
            for (const std::int32_t x : {31, 32, 33}) {
                const auto hit = ada->view()->hit(ada->view()->to_screen({x, y}));
                if (hit.cell && !hit.entity) return *hit.cell;
            }
        }
        throw std::runtime_error("the road is full");
    }

    strake::testing::TempFolder folder;
    World world{{.config = support::source_path("config/demo.yaml"),
                 .set = {"accounts.hash_kib=8", "job_wait_ms=600000"},
                 .data = folder / "data",
                 .time = World::Time::real,
                 .twice = false,
                 .fake_network = false}};
    Seat ada{options_for(folder / "data", folder / "home")};
};

TEST_F(Demo, ANewcomerTakesTheQuestMakesASpearAndKillsAWolf) {
    // So that nobody walks into the way, and a slow machine does not lose the fight.
    world.admin("modules.unload", {{"name", "ai"}});
    world.admin("accounts.create", {{"name", "Ada"}, {"password", "open sesame"}});
    ada.log_in("Ada", "open sesame");
    ada.until(Screen::playing);
    const Id self = ada.self();

    const Cell road = free_road();
    ASSERT_NE(cell(), road);
    ada.click(ada->view()->to_screen(road));
    ada.until([&] { return cell() == road; });
    ada->simulate({InputEvent::Kind::key_down, "s"});
    ada.until([&] { return cell().y > road.y; });
    ada->simulate({InputEvent::Kind::key_up, "s"});

    click_on("warden");
    ada.until([&] { return property(self, "quest.stage") == "arm"; });
    ada.click("dialogue.leave");

    click_on("deadfall");
    ada.until([&] { return count("wood") >= 2; });
    click_on("flint_bed");
    ada.until([&] { return count("flint") >= 1; });

    ada.press("c");
    ada.click("recipe.make_spear");
    ada.until_shown("Can make");
    ada.click("crafting.craft");
    ada.until([&] { return count("spear") == 1; });
    ada.press("c");

    ada.press("i");
    ada.click("item.spear");
    ada.click("inventory.equip");
    ada.until([&] {
        return evaluate(self,
                        ".children('item').some(function (item) {"
                        " return item.proto === 'spear' && item.slot === 'hand'; })") == true;
    });
    ada.press("i");

    client::Client bob{wire::Endpoint::read(folder / "data")};
    const client::Chat heard{bob};
    bob.guest();
    const auto until_bob = [&](const auto& condition) {
        ada.until([&] {
            client::pump(std::array{&bob}, Millis{0});
            return condition();
        });
    };
    until_bob([&] { return bob.gate() == players::Gate::ready; });
    ada.press("enter");
    ada->type("/g off to the [color=red]wilds");
    ada.press("enter");
    ada.until_shown("off to the [color=red]wilds");
    until_bob([&] { return !heard.history().empty(); });
    EXPECT_EQ(client::line_of(heard.history().back()), "[all] Ada: off to the [color=red]wilds");

    const Value wilds = world.admin("maps.find", {{"proto", "wilds"}});
    world.admin("critters.transfer",
                {{"critter", self}, {"map", wilds}, {"at", Value::list({26, 41})}});
    world.admin("critters.create_near",
                {{"proto", "wolf"}, {"map", wilds}, {"at", Value::list({26, 39})}});
    click_on("wolf");
    ada.until([&] { return property(self, "quest.stage") == "report"; });
    EXPECT_THAT(ada.warnings(), ::testing::IsEmpty());
    EXPECT_THAT(world.faults(), ::testing::IsEmpty());
}

}  // namespace
