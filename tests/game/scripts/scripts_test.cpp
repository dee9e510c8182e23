#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/paths.hpp"

namespace script_tests {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using InputKind = InputEvent::Kind;

TEST(ClientScripts, HearOfTheStartTheConnectionFramesAndEachMap) {
    Stage stage;
    stage.release({{"scripts/main.js", R"js(
        var frames = 0;
        strake.on("client.started", function () { console.log("started", require("./lib/a").n); });
        strake.on("client.started", {priority: -1}, function () { console.log("first"); });
        strake.on("client.connection", function (state, gate) {
            if (gate === "ready" || state === "ended") console.log(state);
        });
        strake.on("client.map_loaded", function (map) { console.log(map.proto, map === strake.map); });
        strake.on("client.frame", function (elapsed) { if (++frames < 3) console.log(elapsed); });)js"},
                   {"scripts/lib/a.js", "exports.n = require('../n.json')[0];"},
                   {"scripts/n.json", "[7]"}});
    EXPECT_THAT(stage.logged(), ElementsAre("first", "started 7", "online"));
    stage.frame(3);
    EXPECT_THAT(stage.logged(), ElementsAre("field true", "0", "20"));

    stage.game.teleport(online::self(stage.client), "cave", {1, 1});
    Lines lines;
    stage.game.until([&] {
        stage.frame();
        for (const std::string& line : stage.logged()) lines.push_back(line);
        return std::ranges::count(lines, "cave true") == 1;
    });
    stage.client.drop();
    stage.game.until([&] { return stage.client.state() == client::State::online; });
    EXPECT_THAT(stage.logged(), ::testing::Not(::testing::Contains("resuming")))
        << "a connection that is lost is at no gate";
    stage.client.quit();
    stage.client.service(false);
    EXPECT_THAT(stage.logged(), ::testing::Contains("ended"));
    EXPECT_THAT(stage.warned(), IsEmpty());
}

TEST(ClientScripts, ACallbackWithNoDelayRunsInTheNextFrameAndNeverInTheSame) {
    Stage stage;
    stage.run(R"js(
        var frame = 0, left = 2;
        strake.on("draw.overlay", function () { if (++frame === 1) soon("drawing"); });
        function soon(what) { strake.schedule(function () { console.log(what, frame + 1); }); }
        function again() { console.log("again", frame + 1); if (left--) strake.schedule(again, 0); }
        strake.on("client.frame", function () { if (frame === 0) strake.schedule(again); });
        strake.on("client.input", function () { soon("input"); });)js");
    stage.frame();
    EXPECT_THAT(stage.logged(), IsEmpty());
    // Input is handled at the start of a frame, here the second.
    stage.handle({.kind = InputKind::key_down, .key = "f9"});
    stage.frame();
    EXPECT_THAT(stage.logged(), ElementsAre("again 2", "drawing 2"));
    stage.frame(4);
    EXPECT_THAT(stage.logged(), ElementsAre("input 3", "again 3", "again 4"));

    stage.run(R"js(
        function say(what) { return function () { console.log(what); }; }
        strake.schedule(say("late"), 100);
        strake.schedule(say("replaced"), {delay: 10, key: "a"});
        strake.schedule(say("early"), {delay: 90, key: "a"});
        strake.schedule(say("cancelled"), {key: "b"});
        console.log(strake.cancel("b"), strake.cancel("b"));)js");
    stage.frame(5);
    EXPECT_THAT(stage.logged(), ElementsAre("true false"));
    stage.frame();
    EXPECT_THAT(stage.logged(), ElementsAre("early", "late"));
}

TEST(ClientScripts, ReadTheMirrorAsTheServersScriptsReadTheWorld) {
    Stage stage;
    stage.run(R"js(
        var me = strake.self;
        console.log(me.type, me.proto, me.holder === strake.map, me.mood, me.friend, me.debts.size,
                    me.children("item")[0]["items.stack"], "mood" in me, "secret" in me);
        strake.on("entity.appeared", function (it) { console.log("appeared", it.proto); });
        strake.on("entity.moved", function (it, from) {
            console.log("moved", it.proto, from === me, it.slot);
        });
        strake.on("entity.disappeared", function (it) { console.log("gone", it.proto, it.exists); });
        strake.on("entity.happened", function (it, name, data) { console.log(it === me, name, data); });
        strake.on("entity.changed", function (it, name, before, key) {
            if (name === "test.mood") console.log(before, it.mood);
            if (name === "test.debts" && key === "bob") console.log(before, it.debts.get(key), it.debts);
            if (name === "test.friend" && it.friend) console.log(it.friend === strake.list("item")[1]);
            if (name === "test.home") console.log(it.home.x, it.home.equals(view.cell_of(it)),
                                                  view.distance(it, [8, 3]));
        });)js");
    EXPECT_THAT(stage.logged(), ElementsAre("critter player true calm null 0 20 true false"));
    for (const char* change :
         {"me.mood = 'cross'", "me.debts.set('ada', 1)", "me.debts.set('bob', 2)",
          "me.home = [3, 3]", "items.create('bag', me)", "me.friend = me.children('item')[1]",
          "me.friend.move_to(me, 'belt')", "items.destroy(me.friend)",
          "replication.show(me, 'test.wave', {hand: 'left'})"}) {
        stage.server(cat(change, "; null"));
    }
    EXPECT_THAT(stage.logged(), ElementsAre("calm cross", R"(null 2 {"ada":1,"bob":2})", "3 true 5",
                                            "appeared bag", "true", "moved bag true belt",
                                            "gone bag false", R"(true test.wave {"hand":"left"})"));
    EXPECT_THAT(stage.warned(), IsEmpty());
}

TEST(ClientScripts, CallTheServerAndAnswerItsCalls) {
    Stage stage;
    const std::string villager = stage.server("critters.create('villager', me.holder, [4, 3]).id");
    stage.run(R"js(
        var villager = strake.list("critter")[1], open;
        strake.call("test.give", villager, 5, function (answer) { console.log(answer); });
        strake.call("test.give", villager.id, 50, function (answer) {
            console.log(answer.failure, answer.message);
        });
        strake.call("test.give", villager, 60);
        strake.operation("test.look", {params: {at: "entity"}}, function (at) { console.log(at.proto); });
        strake.operation("test.sum", function (a, b) { return a + b; });
        strake.operation("test.no", function () { refuse("no", "never"); });
        strake.operation("test.later", {deferred: true}, function (question) { open = question; });
        strake.on("client.input", function () { console.log(open.answer("yes"), open.decline()); });)js");
    stage.sync();
    EXPECT_THAT(stage.logged(),
                ElementsAre(R"({"value":{"left":15},"failure":"","message":"","uncertain":false})",
                            "too_dear you have no 50"));
    EXPECT_EQ(stage.server(cat("items.count(", villager, ", 'coin')")), "5");
    stage.frame();
    EXPECT_THAT(stage.widgets.transcript(), HasSubstr("ou have no 60"));

    const auto ask = [&](std::string_view name) {
        stage.server(cat("strake.ask(me, 'test.", name, "', {handler: 'test.heard', context: '",
                         name, "'}, 2, 3)"));
    };
    stage.server(cat("strake.tell(me, 'test.look', ", villager, ")"));
    for (const char* name : {"sum", "no", "later"}) ask(name);
    stage.handle({.kind = InputKind::key_down, .key = "y"});
    EXPECT_THAT(stage.logged(), ElementsAre("villager", "true false"));
    for (const char* heard : {"heard sum 5 .", "heard no null declined.", "heard later yes ."}) {
        stage.game.until_logged(heard);
    }

    // The server has given up a question whose connection has ended.
    ask("later");
    stage.client.drop();
    stage.game.until([&] {
        return stage.client.state() == client::State::online &&
               stage.client.gate() == players::Gate::ready;
    });
    stage.handle({.kind = InputKind::key_down, .key = "y"});
    EXPECT_THAT(stage.logged(), ElementsAre("false false"));

    // A new release leaves no question open, and no handler or reply of the old one behind.
    ask("later");
    stage.run("strake.call('probe.actor', function () { console.log('stale'); });");
    stage.run("");
    ask("sum");
    stage.game.until_logged("heard later null declined.");
    stage.game.until_logged("heard sum null declined.");
    EXPECT_THAT(stage.logged(), IsEmpty());
    EXPECT_THAT(stage.warned(), IsEmpty());
}

TEST(ClientScripts, MayConsumeInputAndSimulateIt) {
    Stage stage;
    stage.run(R"js(
        var name = "";
        strake.on("client.input", function (event) { return event.key === "i" && !event.shift; });
        strake.on("client.input", function (event) {
            if (event.kind === "key_down") console.log(event.key);
            if (/_up$|focus_lost/.test(event.kind)) return true;
            if (event.kind === "key_down" && event.key === "f9") {
                console.log(input.click("test.name"), input.click("test.absent"));
                input.type("Ada");
                input.press("enter");
            }
        });
        strake.on("draw.interface", function (free) {
            var field = ui.field("test.name", ui.cut_top(free, 32), name);
            name = field.text;
            if (field.submitted) console.log("hello", name);
        });)js");
    stage.frame();
    EXPECT_TRUE(stage.handle({.kind = InputKind::key_down, .key = "i"}));
    EXPECT_FALSE(stage.interface.showing("inventory"));
    for (const InputKind release :
         {InputKind::focus_lost, InputKind::key_up, InputKind::mouse_up}) {
        EXPECT_FALSE(stage.handle({.kind = release, .at = {400, 300}}));
    }
    EXPECT_FALSE(stage.handle({.kind = InputKind::key_down, .key = "f9"}));
    stage.frame(2);
    // What is typed into a field is kept from subscribers.
    EXPECT_THAT(stage.logged(), ElementsAre("f9", "true false", "hello Ada"));

    stage.run("ui.focus(''); input.press('i');");
    stage.frame();
    EXPECT_TRUE(stage.interface.showing("inventory"));
}

TEST(ClientScripts, DrawAtEachStageInTheWidgetsUnits) {
    Stage stage;
    stage.frontend.renderer().resize({2560, 1440});
    const std::string red = NullFrontend::encode({1, 1, {Color::rgb(0xff0000)}});
    stage.release({{"red.png", red}, {"scripts/main.js", R"js(
        ["overlay", "interface", "labels", "sprites", "light", "ground"].forEach(function (stage) {
            strake.on("draw." + stage, function () { console.log(stage); });
        });
        strake.on("draw.labels", function () {
            var at = view.screen_of([6, 3]);
            draw.rect({x: at.x - 2, y: at.y - 2, width: 4, height: 4}, "#00ff00");
            console.log(view.hit(at).cell);
        });
        var first;
        strake.on("draw.interface", function (free) { first = ui.cut_top(free, 50, 8); });
        strake.on("draw.interface", function (free) { console.log(free.y - first.y); });
        strake.on("draw.overlay", function () {
            draw.image("red.png", {x: 300, y: 300, width: 10, height: 10});
        });)js"}});
    stage.frame();
    EXPECT_THAT(stage.logged(), ElementsAre("ground", "light", "sprites", "labels", "[6,3]",
                                            "interface", "58", "overlay"));
    const NullRenderer& screen = stage.frontend.renderer();
    ASSERT_GT(stage.widgets.scale(), 1);
    EXPECT_EQ(screen.color_at(stage.view.to_screen({6, 3})), Color::rgb(0x00ff00));
    EXPECT_EQ(screen.color_at(Vec{305, 305} * stage.widgets.scale()), Color::rgb(0xff0000));
}

TEST(ClientScripts, MayDrawAnotherPartOfAnImageInEachFrameAtNoCost) {
    Stage stage;
    Image chart = Image::filled(600, 600, Color::rgb(0xff0000));
    chart.at(7, 0) = Color::rgb(0x0000ff);
    stage.release({{"chart.png", NullFrontend::encode(chart)}, {"scripts/main.js", R"js(
        var left = 0;
        strake.on("draw.overlay", function () {
            var box = {x: 0, y: 0, width: 590, height: 590};
            draw.image("chart.png", box, {part: {x: left++, y: 0, width: 590, height: 590}});
        });)js"}});
    stage.frame();
    const NullRenderer& screen = stage.frontend.renderer();
    const std::size_t textures = screen.texture_count();
    stage.frame(5);
    EXPECT_EQ(screen.color_at({2.5F, 0.5F}), Color::rgb(0x0000ff));
    EXPECT_EQ(screen.color_at({3.5F, 0.5F}), Color::rgb(0xff0000));
    EXPECT_EQ(screen.texture_count(), textures);
}

TEST(ClientScripts, OfferOneThingOfEachNameAndMayReplaceTheInterfaces) {
    Stage stage;
    stage.server("items.drop(me, me.children('item')[0], 1); null");
    stage.run(R"js(
        function offer(name, label) {
            strake.offer(name, {approach: false, label: function () { return label; }},
                         function () { console.log(label); });
        }
        offer("pick_up", false);
        offer("pick_up", "Pocket");
        offer("pick_up", "Hidden");
        offer("vague", true);
        var coin = strake.map.children("item")[0];
        strake.schedule(function () { input.click(coin, {button: "right"}); });
        strake.schedule(function retry() { if (!input.click("menu.pick_up")) strake.schedule(retry); });)js");
    stage.frame(8);
    EXPECT_THAT(stage.logged(), ElementsAre("Pocket"));
    EXPECT_THAT(stage.warned(), ElementsAre(HasSubstr("'label' takes a string")));
    EXPECT_EQ(stage.server("items.count(me, 'coin')"), "19");
}

TEST(ClientScripts, PlayParticlesAndSoundsFromAPlace) {
    Stage stage;
    const std::string bell = read_file(
        support::source_path("config/demo/client_files/sounds/coins.wav"), GameFiles::max_bytes);
    stage.release({{"art/effects.yaml", "particles: {dust: {count: 3}}\nsounds: {bell: bell.wav}"},
                   {"bell.wav", bell},
                   {"scripts/main.js", R"js(
        strake.schedule(function () {
            view.burst("dust", strake.self);
            view.burst("dust", [5, 3]);
            view.burst("dust", strake.self.children("item")[0]);
            sounds.play("bell");
            sounds.play("bell", [7, 3]);
        }, 100);)js"}});
    stage.frame(6);
    EXPECT_EQ(stage.art.particles().bursts(), 2) << "what is carried is not on the map";
    const auto& played = stage.frontend.played();
    ASSERT_EQ(played.size(), 2);
    EXPECT_EQ(played[0].pan, 0);
    EXPECT_GT(played[1].pan, 0);
    EXPECT_LT(played[1].volume, played[0].volume);
}

TEST(ClientScripts, LookUpTextsAndNeverReadValuesForTags) {
    Stage stage;
    stage.art.language().set("en", {{"hello", "Hello, [color=#ff0000]{name}[/color]"}});
    stage.run(R"js(
        var typed = "[color=gold]{name}";
        console.log(texts.get("hello", {name: typed}));
        console.log(String(texts.get(typed, {name: "x"})));
        console.log(String(texts.get("absent", {n: 2}, "{n} left")), String(texts.name_of("iron_ore")));
        strake.on("draw.overlay", function () {
            ui.label({x: 0, y: 0, width: 500, height: 20}, [typed, {text: 7, color: "good"}]);
        });)js");
    EXPECT_THAT(
        stage.logged(),
        ElementsAre(R"([{"text":"Hello, "},{"text":"[color=gold]{name}","color":"#ff0000ff"}])",
                    "[color=gold]{name}", "2 left Iron ore"));
    stage.frame();
    EXPECT_THAT(stage.widgets.transcript(), HasSubstr("[color=gold]{name}7"));
}

}  // namespace
}  // namespace script_tests
