#include <gmock/gmock.h>

#include "stage.hpp"

namespace script_tests {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

TEST(ClientScriptFailure, IsReportedOnceWithFileAndLineAndTheRestGoesOn) {
    Stage stage;
    stage.release({{"scripts/a.js",
                    "var n = 0;\n"
                    "strake.on('client.frame', function () {\n"
                    "    console.log(++n); throw new Error('number ' + n);\n"
                    "});"},
                   {"scripts/b.js", "\nlet x = 1;"},
                   {"scripts/c.js",
                    "strake.on('client.frame', function () { console.log('half'); });\nnope();"},
                   {"scripts/d.js",
                    "strake.on('draw.overlay', function () {\n"
                    "    ui.list('l', {x: 0, y: 0, width: 9, height: 90}, 5, 9, function () {\n"
                    "        null.x; }); });\n"
                    "strake.on('draw.overlay', function () {\n"
                    "    ui.button('after', {x: 300, y: 300, width: 90, height: 30}, 'A'); });"}});
    stage.frame(3);
    EXPECT_THAT(stage.logged(), ElementsAre("1", "2", "3"));
    EXPECT_THAT(
        stage.warned(),
        ElementsAre(AllOf(StartsWith("scripts/b.js:2: SyntaxError"), HasSubstr("ES5")),
                    StartsWith("scripts/c.js:2: ReferenceError"), "scripts/a.js:3: Error: number 1",
                    StartsWith("scripts/d.js:3: TypeError")));
    EXPECT_TRUE(stage.widgets.find("after")) << "the list's clip was left in force";
}

TEST(ClientScriptFailure, AMistakeSaysWhatIsWrong) {
    Stage stage;
    const auto drawing = [](std::string_view code) {
        return cat("strake.on('draw.ground', function () { var box = draw.screen(); ", code,
                   "; })");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"strake.on('client.fame', function () {})", "did you mean 'client.frame'?"},
        {"strake.on('client.frame')", "'subscriber' takes a function"},
        {"strake.self.moood", "no property 'moood'; did you mean 'mood'?"},
        {"strake.self['test.secret']", "no property 'test.secret'"},
        {"strake.self.stack", "may mean items.stack or test.stack"},
        {"strake.self.mood = 'cross'", "ask the server with strake.call"},
        {"strake.schedule(function () {}, -1)", "'delay' takes milliseconds"},
        {"setTimeout(function () {})", "use strake.schedule"},
        {"var a = []; a.push(a); strake.call('x', a)", "holds itself"},
        {"strake.operation('chat.message', function () {})", "provided by the client already"},
        {"strake.offer('a', {}, function () {})", "'label' takes a function"},
        {"strake.on('client.frame', {priorty: 1}, function () {})", "did you mean 'priority'?"},
        {"strake.schedule(function () {}, {after: 5})", "option 'after'; there are delay, key"},
        {"strake.operation('a.b', {params: ['int']}, function () {})", "takes names and types"},
        {"ui.notice({text: 'a', colour: 'red'})", "did you mean 'color'?"},
        {"draw.measure('a', 14)", "options are an object"},
        {"input.press('v', {ctrl: true})", "cannot paste"},
        {"strake.call('probe.actor', 'x'.repeat(16380))", "may have 16384 bytes"},
        {"strake.call('probe.actor', 'x'.repeat(1048577))", "memory limit of 1048576 bytes"},
        {"texts.markup('', 'x'.repeat(65).split(''))", "'values' may have 64 members"},
        {"strake.call('probe.actor', 0 / 0)", "not a finite number"},
        {"strake.operation('a.b', {params: {n: 'number'}}, function () {})",
         "unknown type 'number'"},
        {"draw.rect(draw.screen())", "draw in a subscriber of a stage"},
        {drawing("ui.panel(box)"), "widgets belong in a subscriber of 'draw.interface'"},
        {drawing("box.x = NaN; draw.rect(box)"), "'box.x' takes a number"},
        {drawing("draw.rect(box, 'mauve')"), "'mauve' is no colour"},
        {"var a = []; a.push(a); ui.notice(a)", "nested too deep"},
        {"ui.notice('x'.repeat(20000))", "too long to show"},
        {"require('fs')", "a path starts with ./ or ../"},
        {"require('../secret')", "leads out of the scripts' folder"},
        {"function f() { f(); } f()", "RangeError"},
        {"throw 'text'", "throw an Error"},
        {drawing("box.width = 0; for (;;) draw.rect(box)"), "may draw 20000 shapes"},
        {"for (;;) input.press('f9')", "may simulate 1024 events"},
        {"function f() {} for (;;) strake.schedule(f)", "10000 callbacks"},
        {"for (;;) strake.call('probe.actor')", "128 calls are waiting"},
    };
    for (const auto& [code, message] : cases) {
        stage.release({{"scripts/main.js", code}, {"secret.js", ""}});
        stage.frame();
        EXPECT_THAT(stage.warned(),
                    ElementsAre(AllOf(StartsWith("scripts/main.js:1: "), HasSubstr(message))))
            << code;
    }
    EXPECT_EQ(stage.server("1"), "1") << "none of them has cost the player the connection";
}

TEST(ClientScriptFailure, ACallMayBeAsLargeAsTheServerAllows) {
    Stage stage;
    for (const int limit : {2000, 50'000}) {
        stage.game.world().admin(
            "modules.configure",
            {{"name", "networking"}, {"settings", Value::map({{"max_message_bytes", limit}})}});
        stage.client.drop();
        stage.game.until([&] { return stage.client.state() == client::State::online; });
        const auto call_with = [&](int bytes) {
            stage.run(cat("strake.call('a.b', 'x'.repeat(", bytes,
                          "), function (reply) { console.log(reply.failure); });"));
            stage.sync();
        };
        // The header, the name and the list take 23 bytes.
        call_with(limit - 23);
        EXPECT_THAT(stage.logged(), ElementsAre("unknown_operation"));
        call_with(limit - 22);
        EXPECT_THAT(stage.warned(), ElementsAre(HasSubstr(cat("may have ", limit, " bytes"))));
    }
}

TEST(ClientScriptFailure, AFileThatOthersRequireIsBlamedOnceAndForItsOwnError) {
    Stage stage;
    stage.release({{"scripts/a.js", "require('./lib');"},
                   {"scripts/lib.js", "strake.operation('test.x', function () {});\nnope();"},
                   {"scripts/z.js", "require('./lib');"}});
    EXPECT_THAT(stage.warned(), ElementsAre(StartsWith("scripts/lib.js:2: ReferenceError")));
}

TEST(ClientScriptFailure, AnEndlessLoopIsStoppedAndNotRunAgain) {
    Stage stage{Millis{100}};
    stage.run(R"js(
        strake.on("client.frame", function () {
            console.log("looping"); for (;;) try { for (;;); } catch (e) {} });
        strake.on("client.frame", function () { /(a+)+$/.test("a".repeat(50) + "b"); });
        strake.on("client.frame", function () { console.log("fine"); });)js");
    stage.frame(2);
    EXPECT_THAT(stage.logged(), ElementsAre("looping", "fine", "fine"));
    EXPECT_THAT(stage.warned(), ElementsAre(StartsWith("scripts/main.js:3: stopped after 100 ms"),
                                            StartsWith("scripts/main.js:4: stopped after 100 ms")));
}

TEST(ClientScriptFailure, ALoopThatIsScheduledAnewDoesNotHoldUpEveryFrame) {
    Stage stage{Millis{50}};
    stage.run(R"js(
        function tick() { strake.schedule(tick); console.log("tick"); for (;;); }
        strake.schedule(tick);
        strake.schedule(function () { console.log("fine"); }, 100);)js");
    stage.frame(6);
    EXPECT_THAT(stage.logged(), ElementsAre("tick", "fine"));
    EXPECT_THAT(stage.warned(), ElementsAre(HasSubstr("stopped after 50 ms")));

    stage.release({{"scripts/a.js", "for (;;);"}, {"scripts/b.js", R"js(
        strake.on("client.frame", function () {
            strake.schedule(function () { console.log("new"); for (;;); });
        });)js"}});
    stage.frame(6);
    EXPECT_THAT(stage.logged(), ElementsAre("new", "new"));
    EXPECT_THAT(stage.warned(), ElementsAre(StartsWith("scripts/a.js:1: stopped after 500 ms"),
                                            StartsWith("scripts/b.js:3: stopped after 50 ms"),
                                            HasSubstr("stopped 3 times, and are off")));
}

TEST(ClientScriptFailure, AnEndlessAllocationIsStoppedAndWhatIsKeptEndsAllUntilARelease) {
    Stage stage;
    const std::string rest = R"js(
        strake.on("client.frame", function () {
            var all = kept || []; for (;;) all.push(new Uint8Array(100000)); });
        strake.on("client.frame", function () { console.log("fine"); });)js";
    stage.run("var kept = null;" + rest);
    stage.frame(2);
    EXPECT_THAT(stage.logged(), ElementsAre("fine", "fine"));
    EXPECT_THAT(stage.warned(), ElementsAre(HasSubstr("main.js:3: stopped at the memory limit")));

    stage.run("\nvar kept = [];" + rest);
    stage.frame(2);
    EXPECT_THAT(stage.logged(), IsEmpty());
    EXPECT_THAT(stage.warned(), ElementsAre(HasSubstr("main.js:4: stopped at the memory limit"),
                                            HasSubstr("off until they are reloaded")));
    stage.run("console.log(typeof kept);");
    EXPECT_THAT(stage.logged(), ElementsAre("undefined"));
}

}  // namespace
}  // namespace script_tests
