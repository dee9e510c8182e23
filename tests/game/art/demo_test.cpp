// The demo's looks and texts, held against its content.
#include <array>

#include <strake/client/client.hpp>
#include <strake/testing/game.hpp>

#include "game/art/studio.hpp"
#include "support/paths.hpp"

namespace strake::game {
namespace {

class DemoArt : public Studio {
public:
    DemoArt() { art.open(support::source_path("config/demo/client_files")); }
    void TearDown() override { EXPECT_THAT(warnings, ::testing::IsEmpty()); }

    std::vector<std::string> prototypes(std::initializer_list<std::string_view> types) {
        std::vector<std::string> names;
        for (const std::string_view type : types) {
            const Value list = server->admin("content.prototypes", {{"type", type}});
            EXPECT_GT(list.size(), 0U) << type;
            for (const View name : list.items()) names.emplace_back(name.as_text());
        }
        return names;
    }

    void play(const ByName<Cue>& cues) {
        for (const auto& [name, cue] : cues) {
            art.sounds().play(cue.sound);
            art.particles().burst(cue.particles, {}, {});
            const auto& moves = art.looks().find("player").animations;
            EXPECT_TRUE(cue.animation.empty() || moves.contains(cue.animation)) << name;
        }
    }

    /// A frame beyond its row would be taken from the next, and so lies outside only in the last.
    void show(const Look& look) {
        play(look.events);
        play(look.actions);
        art.particles().burst(look.particles, {}, {});
        int last = 0;
        for (const auto& [name, animation] : look.animations) {
            last = std::max(last, std::ranges::max(animation.frames));
        }
        const int rows = std::max(static_cast<int>(look.facings.size()), 1);
        for (const std::string& image : look.images) {
            const auto columns = static_cast<int>(art.sprites().size_of(image).x / look.frame.x);
            art.sprites().frame(image, look.frame, last + ((rows - 1) * columns));
        }
    }

    void fetch_texts() {
        client::Client connection{wire::Endpoint::read(folder / "data")};
        art.language().fetch(connection, "");
        while (art.language().fetching()) client::pump(std::array{&connection}, Millis{5});
    }

    std::unique_ptr<strake::testing::Game> server;
};

TEST_F(DemoArt, EveryPrototypeHasALookAndANameThatReachesAClient) {
    server = std::make_unique<strake::testing::Game>(
        strake::testing::World::Options{.config = support::source_path("config/demo.yaml"),
                                        .data = folder / "data",
                                        .twice = false,
                                        .fake_network = false});
    fetch_texts();
    for (const auto& name : prototypes({"critter", "item", "combat.buff", "research.node"})) {
        EXPECT_FALSE(art.looks().icon(name).placeholder) << name;
        art.looks().held(art.looks().find(name), {});
    }
    for (const auto& name : prototypes({"critter"})) {
        for (const char* animation : {"idle", "walk", "attack", "hurt", "dead"}) {
            EXPECT_GT(Looks::length(art.looks().find(name), animation), Millis{0}) << name;
        }
    }
    for (const auto& name : prototypes({"actions.action", "crafting.recipe"})) {
        EXPECT_TRUE(art.looks().action(name) != nullptr) << name;
    }
    for (const auto& name :
         prototypes({"critter", "item", "map", "combat.buff", "combat.zone", "actions.action",
                     "crafting.recipe", "research.node", "worldsim.faction"})) {
        EXPECT_TRUE(art.language().has(name + ".name")) << name;
    }
}

TEST_F(DemoArt, EveryFrameSoundAndEffectThatIsNamedExists) {
    const Description& all = art.description();
    for (const auto& [name, look] : all.looks) {
        show(look);
        for (const LookState& state : look.states) show(state.look);
    }
    play(all.events);
    play(all.actions);
    for (const auto& [name, sound] : all.sounds) {
        for (std::size_t turn = 0; turn < sound.files.size(); ++turn) art.sounds().play(name);
    }
    for (const auto& [name, effect] : all.particles) art.particles().burst(name, {}, {});
    paint([&](Canvas& canvas) { art.particles().draw(canvas, {}); });
    EXPECT_FALSE(art.sprites().image(art.login().picture).placeholder);
    EXPECT_GT(all.looks.size(), 50U);
}

}  // namespace
}  // namespace strake::game
