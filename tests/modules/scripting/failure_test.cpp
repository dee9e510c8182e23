// Failures on their way through scripts, the limits, and state that would outlive a call.
#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/process.hpp"

namespace stage {
namespace {

using strake::Value;
using ::testing::HasSubstr;

constexpr std::string_view failing = R"js(strake.property("game.count", {type: "int"});
function deep() { return null.x; }
function middle() { return deep(); }
strake.operation("game.buggy", {}, function () {
    strake.world.count += 1;
    middle();
});
strake.operation("game.picky", {}, function () {
    strake.world.count += 1;
    refuse("too_far", "step closer");
});
strake.operation("game.rude", {}, function () { throw "no"; });
strake.operation("game.wrong", {result: "int"}, function () { return "one"; });
strake.operation("game.cracking", {}, function () { forge.crack(); });
strake.operation("game.nest", {params: {depth: "int"}}, function (depth) {
    var world = strake.world;
    world.count += 1;
    return depth === 0 ? 0 : forge.relay("game.nest", [depth - 1]) + (world === strake.world);
});
)js";

TEST(ScriptFailures, UndoTheCallAndKeepTheirKindInBothDirections) {
    Stage stage{{{"a.js", failing}}};
    EXPECT_EQ(stage.call("game.picky"), "too_far: step closer");
    stage.expect_results({
        {"try { game.picky(); } catch (e) { [e instanceof Refusal, e instanceof Error, e.code]; }",
         R"([true,true,"too_far"])"},
        {"forge.attempt('game.picky', [])", R"("refused too_far")"},
        {"forge.relay('game.picky', [])", "too_far: step closer"},
        {"throw new Refusal('shut', 'closed')", "shut: closed"},
        {"strake.world.count = 5; nonsense",
         "script_error: eval:1: ReferenceError: identifier "
         "'nonsense' undefined; declare it with var, or load its module"},
    });
    EXPECT_EQ(stage.faults(), 0);

    EXPECT_THAT(stage.call("game.buggy"),
                HasSubstr("a.js:2: TypeError: cannot read property 'x' of null "
                          "(stack: deep at a.js:2 < middle at a.js:3 < a.js:6)"));
    EXPECT_THAT(stage.call("game.rude"), HasSubstr("a.js:12: it threw no; throw an Error"));
    EXPECT_THAT(stage.call("game.wrong"), HasSubstr("a.js:13: TypeError: 'result' takes int"));
    EXPECT_THAT(stage.eval("forge.relay('game.buggy', [])"), HasSubstr("fault: "));
    EXPECT_EQ(stage.eval("forge.attempt('game.buggy', [])"), R"("faulted")");
    EXPECT_EQ(stage.faults(), 5);

    EXPECT_THAT(stage.call("game.cracking"), HasSubstr("the anvil cracked (called at a.js:14)"));
    EXPECT_EQ(stage.eval("try { forge.crack(); } catch (e) { e.name; }"), R"("Fault")");
    EXPECT_EQ(stage.faults(), 5);
    EXPECT_EQ(stage.faults("forge"), 2);
    EXPECT_THAT(stage.eval("game.wrong()"), HasSubstr("a.js:13: TypeError: 'result' takes int"));
    EXPECT_EQ(stage.eval("[strake.world.count, strake.world.heat]"), "[0,0]");
}

TEST(ScriptFailures, CallsNestThroughNativeCodeUpToTheKernelsLimit) {
    Stage stage{{{"a.js", failing}}};
    EXPECT_EQ(stage.eval("[game.nest(10), strake.world.count]"), "[10,11]");
    EXPECT_THAT(stage.eval("game.nest(100)"), HasSubstr("nested more than 64 deep"));
    EXPECT_EQ(stage.eval("strake.world.count"), "11");
}

TEST(ScriptFailures, NoCatchDefeatsAnAbortAndTheRetryDrawsTheSameNumbers) {
    Stage stage{{{"a.js", R"js(
        strake.property("game.count", {type: "int"});
        strake.operation("game.hold", {params: {it: "entity"}}, function () { forge.wait(); });
        strake.operation("game.reach", {params: {it: "int"}}, function (it) { forge.strike(it, [0, 0]); });
        strake.operation("game.greedy", {}, function () {
            strake.world.count += 1;
            console.log("drew", Math.random(), strake.random(1, 1e9), "at", Date.now());
            for (;;) {
                try {
                    return forge.relay("game.reach", [strake.lookup("anvil")]);
                } catch (e) {
                    console.log("caught");
                }
            }
        });
    )js"}}};
    stage.eval("var it = strake.create('anvil'); it.claim('anvil'); strake.post('game.hold', it)");
    EXPECT_TRUE(support::eventually([&] { return stage.call("forge.waiting") == "1"; }));
    stage.eval("strake.post('game.greedy')");
    EXPECT_TRUE(support::eventually(
        [&] { return stage.world->admin("status")["jobs"]["parked"].as_int() == 1; }));
    stage.call("forge.open");
    stage.world->settle();

    EXPECT_EQ(stage.eval("[strake.world.count, strake.lookup('anvil').heat]"), "[1,1]");
    const std::string log = stage.world->log();
    const std::size_t first = log.find("drew 0.");
    ASSERT_NE(first, std::string::npos) << log;
    EXPECT_GE(stage.times_logged("drew "), 2);
    EXPECT_EQ(stage.times_logged(log.substr(first, log.find('\n', first) - first)),
              stage.times_logged("drew "));
    EXPECT_EQ(stage.times_logged("caught"), 0);
    EXPECT_EQ(stage.faults(), 0);
    EXPECT_NE(stage.eval("Math.random()"), stage.eval("Math.random()"));
}

TEST(ScriptLimits, TimeStopsLoopsRegexesAndLoopsOfBuiltIns) {
    Stage stage{{{"a.js", R"js(strake.property("game.count", {type: "int"});
        strake.operation("game.spin", {}, function () {
            strake.world.count += 1;
            for (var i = 0;; i ^= 1) {}
        });
        strake.operation("game.outer", {}, function () { forge.attempt("game.spin", []); });
    )js"}},
                {.settings = ", time_limit_ms: 40"}};
    constexpr std::string_view stopped = "stopped at the time limit (scripting.time_limit_ms is 40";
    stage.expect_failures({
        {"for (;;) try { for (;;) {} } catch (e) {} finally { continue; }", stopped},
        {"/(a+)+$/.test(Array(60).join('a') + '!')", stopped},
        {"try { /(a+)+$/.test(Array(60).join('a') + '!'); } catch (e) { 'caught'; }", stopped},
        {"var s = 'a'.repeat(1e6); for (;;) s.indexOf('b')", stopped},
        {"throw {toJSON: function () { for (;;) {} }}", "cannot be shown"},
    });
    EXPECT_THAT(stage.call("game.spin"), HasSubstr("a.js:4: stopped at the time limit"));
    EXPECT_THAT(stage.call("game.outer"), HasSubstr("a.js:4: stopped at the time limit"));
    EXPECT_EQ(stage.faults(), 2);
    EXPECT_EQ(stage.eval("strake.world.count"), "0");

    stage.write("b.js", "\nwhile (true) {}");
    EXPECT_THAT(stage.reload(), HasSubstr("b.js:2: stopped at the time limit"));
}

TEST(ScriptLimits, MemoryAndStackRunOutCleanly) {
    Stage stage{{},
                {.settings = ", memory_limit_mb: 4, time_limit_ms: 60000", .top = "workers: 1\n"}};
    constexpr std::string_view full = "eval:1: stopped at the memory limit";
    stage.expect_failures({
        {"var s = 'x'; for (;;) s += s", full},
        {"var list = null; for (;;) list = {next: list}", full},
        {"var all = []; for (;;) try { all.push(new Uint8Array(1e5)); } catch (e) {}", full},
        {"var s = 'x'.repeat(1e5); for (;;) strake.has(s)", "too large for the memory limit"},
        {"function f() { return f(); } f()", "RangeError: callstack limit"},
        {"function f() { [1].forEach(f); } f()", "RangeError: C stack depth limit"},
        {"JSON.parse('['.repeat(1e5))", "RangeError"},
        {"eval('('.repeat(1e5))", "RangeError"},
        {"/(a|b)*c/.test('a'.repeat(1e5))", "RangeError"},
    });
    stage.expect_results({
        {"new Uint8Array(3e6).length", "3000000"},
        // Only a collection frees these.
        {"for (var i = 0; i < 200; ++i) { var o = {bulk: new Uint8Array(1e5)}; o.self = o; } i",
         "200"},
        {"/(a|b)*c/.test('a'.repeat(1500) + 'c')", "true"},
    });
}

TEST(ScriptLimits, RecursionThatNoCounterSeesStopsShortOfTheStacksEnd) {
    Stage stage{{}, {.settings = ", time_limit_ms: 60000"}};
    // Each call nests 900 levels of JSON, which the limit on nested calls does not count.
    EXPECT_THAT(stage.eval(R"js(
        var tower = {toJSON: function () { return JSON.stringify(tower); }};
        for (var i = 0; i < 900; ++i) tower = [tower];
        JSON.stringify(tower))js"),
                HasSubstr("RangeError: C stack depth limit"));
    EXPECT_EQ(stage.eval("1 + 1"), "2");
}

TEST(ScriptState, AllThatOutlivesACallIsFrozen) {
    Stage stage{{{"a.js", R"js(var visits = 0;
        var cache = {list: [1], inner: {}};
        function Counter() {}
        Counter.prototype.total = 0;
        var bound = function (box) { box.n = 1; }.bind(null, {n: 0});
        var word = /\w+/g;
        globalThis.shared = {n: 0};
        exports.visit = function () { visits += 1; };
        exports.next = (function () { var n = 0; return function () { return ++n; }; })();
        exports.cache = function () { return cache; };
        exports.Counter = Counter;
        exports.bound = bound;
        exports.word = function (text) { return word.exec(text)[0]; };
    )js"}},
                {.top = "workers: 1\n"}};
    constexpr std::string_view advice = "so keep state in a property";
    stage.expect_failures({
        {"require('./a').visit()", "a.js:8: TypeError: 'visits' is frozen. What outlives a call"},
        {"require('./a').next()", "a.js:9: TypeError: 'n' is frozen"},
        {"require('./a').cache().inner.key = 1", "'key' cannot be added to what is frozen"},
        {"require('./a').cache().list.push(2)", advice},
        {"require('./a').cache().list.pop()", advice},
        {"delete require('./a').cache().list", advice},
        {"require('./a').Counter.prototype.total++", advice},
        {"require('./a').Counter.made = 1", advice},
        {"require('./a').bound()", advice},
        {"require('./a').extra = 1", advice},
        {"shared.n++", advice},
        {"globalThis.fresh = 1", advice},
        {"fresh = 1", "declare it with var"},
        {"Array.prototype.extra = 1", advice},
        {"Math.random = null", advice},
        {"Object.defineProperty(Math, 'extra', {value: 1})", advice},
        {"Object.setPrototypeOf(shared, {})", "TypeError"},
        {"strake.extra = 1", advice},
        {"Object.defineProperty(strake.world, 'extra', {value: 1})", advice},
        {"forge.extra = 1", advice},
        {"forge.strike.extra = 1", advice},
        {"strake.world.destroy.extra = 1", advice},
        {"Object.getPrototypeOf(forge.strike(1, [0, 0])[0].at).extra = 1", advice},
    });
    stage.expect_results({
        {"var local = 1; function helper() {} local", "1"},
        {"[typeof local, typeof helper, typeof Duktape]",
         R"(["undefined","undefined","undefined"])"},
        {"var word = require('./a').word; [word('one two'), word('one two')]", R"(["one","two"])"},
        {"require('./a').word('one two')", R"("one")"},
        {"var c = new (require('./a').Counter)(); c.total += 2; c.toString = 1; c.total", "2"},
    });

    stage.write("b.js", "var born = new Date(0); exports.f = function () { return born; };");
    EXPECT_THAT(stage.reload(), HasSubstr("'born' in b.js keeps a Date, which cannot be frozen"));
    stage.write("b.js", "exports.table = {rows: [new Uint8Array(4)]};");
    EXPECT_THAT(stage.reload(), HasSubstr("'rows' keeps a typed array"));
}

TEST(ScriptState, WhatTypeScriptEmitsRunsAndItsStaticsAreFrozen) {
    // In the shape of tsc's output for ES5: helpers that replace themselves, and classes.
    Stage stage{{{"a.js", R"js("use strict";
        var __extends = (this && this.__extends) || (function () {
            var extendStatics = function (d, b) {
                extendStatics = Object.setPrototypeOf;
                return extendStatics(d, b);
            };
            return function (d, b) {
                extendStatics(d, b);
                function __() { this.constructor = d; }
                d.prototype = (__.prototype = b.prototype, new __());
            };
        })();
        var __assign = (this && this.__assign) || function () {
            __assign = Object.assign;
            return __assign.apply(this, arguments);
        };
        Object.defineProperty(exports, "__esModule", {value: true});
        exports.total = void 0;
        exports.total = 0;
        var Quest = (function () { function Quest() { Quest.made++; } Quest.made = 0; return Quest; }());
        exports.spread = function () { return __assign(__assign({}, {a: 1}), {b: 2}); };
        exports.tagged = function () { return templateObject_1 || (templateObject_1 = ["x"]); };
        exports.derive = function () {
            function Oops() { var _this = Error.call(this, "m") || this; _this.name = "Oops"; return _this; }
            __extends(Oops, Error);
            return String(new Oops());
        };
        exports.count = function () { exports.total++; };
        exports.make = function () { new Quest(); };
        var templateObject_1;
    )js"}}};
    EXPECT_EQ(stage.eval("var a = require('./a'); [a.spread(), a.tagged(), a.derive()]"),
              R"([{"a":1,"b":2},["x"],"Oops: m"])");
    stage.expect_failures({{"require('./a').count()", "'total' is frozen"},
                           {"require('./a').make()", "'made' is frozen"}});
}

}  // namespace
}  // namespace stage
