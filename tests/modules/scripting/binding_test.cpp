// Entities, values, operations and events as scripts see them.
#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/process.hpp"

namespace stage {
namespace {

using strake::Millis;
using ::testing::HasSubstr;

constexpr std::string_view beasts = R"js(
strake.type("beast");
strake.property("game.health", {of: "beast", type: "int", default: 20, min: 0, max: 99});
strake.property("game.mood", {of: "beast", type: "enum<calm|angry>"});
strake.property("game.title", {type: "text"});
strake.property("game.weight", {type: "real", default: 2});
strake.property("game.mate", {type: "entity?"});
strake.property("game.den", {type: "{at: cell, size: int?}?"});
strake.property("game.tricks", {type: "list<text>", max: 4});
strake.property("game.trail", {type: "list<{at: cell}>"});
strake.property("game.kills", {type: "map<text,int>", max: 3});
strake.property("game.friends", {type: "set<entity>"});
strake.property("game.blob", {type: "bytes?"});
strake.property("game.scrolls", {type: "list<{text: bytes}>"});
strake.property("game.runes", {type: "map<text,bytes>"});
strake.property("game.slot", {type: "int"});
strake.on("scripting.activated", function () {
    ["a", "b"].forEach(function (key) {
        if (!strake.lookup(key)) strake.create("beast").claim(key);
    });
});
Object.defineProperty(globalThis, "a", {get: function () { return strake.lookup("a"); }});
Object.defineProperty(globalThis, "b", {get: function () { return strake.lookup("b"); }});
)js";

TEST(ScriptEntities, ReadAndWriteLikeObjects) {
    Stage stage{{{"beasts.js", beasts}}};
    stage.expect_results({
        {"a.health -= 5; [a.health, a['game.health'], b.health]", "[15,15,20]"},
        {"[a.mood, a.title, a.weight, a.mate, a.den]", R"(["calm","",2,null,null])"},
        {"a.mate = b; [a.mate === b, a === b, [a, b].indexOf(strake.entity(b.id))]",
         "[true,false,1]"},
        {"a.mate = a.id; a.mate === a", "true"},
        {"[a.type, a.proto, a.holder, a.slot, a.exists]", R"(["beast",null,null,null,true])"},
        {"b.move_to(a, 'back'); [b.holder === a, b.slot, a.children('beast')[0] === b]",
         R"([true,"back",true])"},
        {"b['game.slot'] = 3; [b.slot, b['game.slot']]", R"(["back",3])"},
        {"['mood' in a, 'mood' in strake.world, 'id' in a]", "[true,false,true]"},
        {"delete a.health; a.health", "20"},
        {"a.health = 1; a.health = null; b.health = 2; b.reset('health'); a.health + b.health",
         "40"},
        {"JSON.stringify([strake.world]) + ' ' + String(strake.world)", R"("[1] 1")"},
        {"strake.list('beast').length + strake.list('beast', a, 5).length", "3"},
        {"var c = strake.create('beast'); c.destroy(); [c.exists, strake.entity(c.id)]",
         "[false,null]"},
        {"var all = []; while (all.length < 1500) all.push(strake.create('anvil'));"
         "all[0] === strake.entity(all[0].id)",
         "true"},
        {"a.mate === a", "true"},
    });
    stage.expect_failures({
        {"a.helth -= 5", "type 'beast' has no property 'helth'; did you mean 'health'?"},
        {"strake.world.mood", "type 'world' has no property 'mood'"},
        {"a.health = 1.5", "'game.health' takes a whole number within 2^53, not 1.5; use Math"},
        {"a.health = 'x'", "TypeError: 'game.health' takes int, not text"},
        {"a.health = undefined", "cannot be undefined"},
        {"a.weight = NaN", "is not a finite number"},
        {"a.health = -1", "out_of_range: 'game.health' must be from 0 to 99, not -1"},
        {"a.mood = 'clam'", "did you mean 'calm'?"},
        {"a.id = 3", "an entity's 'id' cannot be changed"},
        {"strake.list('beest')", "no entity type 'beest'; did you mean 'beast'?"},
        {"var c = strake.create('beast'); c.destroy(); c.health", "unknown_entity: "},
    });
}

TEST(ScriptEntities, ShortNamesGoToScriptsFirstAndAreNeverGuessed) {
    Stage stage{{{"beasts.js", beasts},
                 {"old.js", "strake.property('old.rank', {type: 'int', default: 1});"}}};
    stage.expect_results({
        {"a.health = 7; [a['game.health'], a['forge.health']]", "[7,0]"},
        {"strake.world.health = 8; strake.world['forge.health']", "8"},
        {"a['smithy.mark'] = 2; a['forge.mark']", "0"},
    });
    EXPECT_THAT(stage.eval("a.mark"),
                HasSubstr("'mark' could mean 'forge.mark' or 'smithy.mark'; use the full name"));

    stage.write("old.js", "strake.property('new.rank', {type: 'int', default: 2});");
    ASSERT_EQ(stage.reload(), "");
    EXPECT_EQ(stage.eval("a.rank"), "2");
}

TEST(ScriptValues, NoEditOfAPropertyIsLostInSilence) {
    Stage stage{{{"beasts.js", beasts}}};
    stage.expect_results({
        {"a.tricks.push('sit', 'beg')", "2"},
        {"var old = a.tricks; a.tricks.push('roll'); old.push('dig'); [old.length, a.tricks]",
         R"([4,["sit","beg","roll","dig"]])"},
        {"[a.tricks.sort().shift(), a.tricks.pop(), a.tricks.splice(0, 1, 'x'), a.tricks]",
         R"(["beg","sit",["dig"],["x","roll"]])"},
        {"var kept = a.tricks; a.tricks = []; var copy = kept.slice(); copy.push('y'); copy",
         R"(["x","roll","y"])"},
        {"a.den = {at: {x: 1, y: 2}}; [a.den.at.x, a.den.at.equals([1, 2]), a.den]",
         R"([1,true,{"at":[1,2]}])"},
        {"a.trail.unshift({at: [3, 4]}); a.trail[0].at.y", "4"},
        {"a.kills.set('rat', 2).set('size', 1); [a.kills.get('rat'), a.kills.size, a.kills]",
         R"([2,2,{"rat":2,"size":1}])"},
        {"[a.kills.delete('size'), a.kills.has('size'), a.kills.get('x') === undefined]",
         "[true,false,true]"},
        {"b.kills = a.kills; a.kills.clear(); [a.kills.size, b.kills.keys(), b.kills.values()]",
         R"([0,["rat"],[2]])"},
        {"a.friends.add(b); [a.friends.has(b), a.friends.keys()[0] === b]", "[true,true]"},
        {"a.friends = [a, b]; a.friends.forEach(function (_, it) { a.friends.delete(it); });"
         "a.friends.size",
         "0"},
    });
    stage.expect_failures({
        {"b.tricks.push(1)", "'game.tricks[0]' takes text, not int"},
        {"b.tricks.push('a', 'b', 'c', 'd', 'e')", "out_of_range: "},
        {"b.tricks[0] = 'x'", "assign a changed copy"},
        {"a.trail.length = 0", "assign a changed copy"},
        {"Array.prototype.push.call(b.tricks, 'x')", "assign a changed copy"},
        {"a.trail[0].at[0] = 9", "assign a changed copy"},
        {"a.den.at.x = 3", "make a new [x, y]"},
        {"a.den.size = 3", "assign a changed copy"},
        {"a.den = {at: [1, 2], sise: 1}", "did you mean 'size'?"},
        {"a.kills.rat = 1", "use its get, set, add"},
        {"a.kills.rat", "use its get, set, add"},
        {"Object.keys(a.kills)", "use its get, set, add"},
        {"a.kills.add('rat')", "is no set"},
        {"b.kills.set('a', 1).set('b', 1).set('c', 1)", "must have at most 3 elements, not 4"},
    });
}

TEST(ScriptValues, EditedBytesMustBeAssignedBack) {
    Stage stage{{{"beasts.js", beasts}, {"ink.js", R"js(
        strake.operation("game.smudge", {}, function () { a.blob[0] = 9; });
        strake.operation("game.spill", {}, function () { a.blob[0] = 9; refuse("no", "never"); });
        strake.operation("game.first", {}, function () { return a.blob[0]; });
    )js"}},
                {.settings = ", memory_limit_mb: 4, time_limit_ms: 60000", .top = "workers: 1\n"}};
    stage.expect_results({
        {"a.blob = new Uint8Array([1, 2]); b.blob = new Uint8Array(5e4);"
         "a.scrolls.push({text: a.blob}); a.runes.set('x', a.blob).size",
         "1"},
        {"var it = a.blob; it[0] = 3; a.blob = it; a.blob[0]", "3"},
        {"var it = a.blob; it[1] = 4; a.runes.set('y', it.subarray(1)).get('y')[0]", "4"},
        {"var it = new Uint8Array(a.blob); it[0] = 5; a.blob[0]", "3"},
        {"var it = a.blob; it[0] = 6; var old = game.first(); a.blob = it; old", "3"},
        {"try { game.spill(); } catch (e) {} game.first()", "6"},
        {"for (var i = 0, sum = 0; i < 200; ++i) sum += b.blob.length; sum", "10000000"},
    });
    stage.expect_failures({
        {"a.blob[0] = 7", "TypeError: bytes from 'game.blob' were edited, but they are a copy"},
        {"var it = a.blob; a.blob = it; it[0] = 7", "'game.blob' were edited"},
        {"a.scrolls[0].text.set([7])", "'game.scrolls' were edited"},
        {"a.runes.get('x')[0] = 7; for (var i = 0; i < 9; ++i) b.blob", "'game.runes' were edited"},
        {"var it = a.blob; for (var i = 0; i < 9; ++i) b.blob; it[0] = 7", "were edited"},
        {"game.smudge()", "ink.js:2: TypeError: bytes from"},
    });
    EXPECT_EQ(stage.eval("a.blob[0]"), "6");
}

TEST(ScriptValues, CrossInBothDirectionsUnharmed) {
    Stage stage{{{"beasts.js", beasts},
                 {"echo.js", R"js(strake.operation("game.echo", {params: {value: "any"}},
                                                   function (value) { return value; });)js"}}};
    stage.expect_results({
        {"a.title = 'É😀'; [a.title, a.title.length, a.title === '\\u00c9\\ud83d\\ude00']",
         R"(["É😀",3,true])"},
        {"'\\ud83d!'", "\"\xEF\xBF\xBD!\""},
        {"game.echo('a\\0b').length", "3"},
        {"game.echo([9007199254740991, -0.5, null, true, {}])",
         "[9007199254740991,-0.5,null,true,{}]"},
        {"Object.keys(game.echo(JSON.parse('{\"__proto__\": {}, \"constructor\": 1}')))",
         R"(["__proto__","constructor"])"},
        {"a.blob = new Uint8Array([1, 255]); a.blob[1]", "255"},
        {"new Date(86400000)", R"("1970-01-02T00:00:00.000Z")"},
        {"var nothing;", "null"},
    });
    stage.expect_failures({
        {"var ring = []; ring.push(ring); ring", "nested more than 16 deep, or holds itself"},
        {"var vast = []; vast.length = 4e9; vast", "too large for the memory limit"},
        {"game.echo([Math.abs])", "holds a function"},
        {"forge.huge()", "cannot hold 1152921504606846976 exactly"},
    });
    EXPECT_EQ(strake::testing::refusal_code([&] {
                  stage.world->admin("game.echo", {{"value", strake::Value::list({INT64_MAX})}});
              }),
              "bad_argument");
}

TEST(ScriptLibrary, HasTheCommonFunctionsOfLaterStandards) {
    Stage stage{{{"beasts.js", beasts},
                 {"a.js", "\nexports.say = function () { ['hi'].find(console.log); };"}}};
    stage.expect_results({
        {"a.tricks = ['sit', 'beg']; function is(it) { return it === 'beg'; }"
         "[a.tricks.find(is), a.tricks.findIndex(is), [].find(is), [].findIndex(is)]",
         R"(["beg",1,null,-1])"},
        {"[[a].includes(a), [a].includes(b), [NaN].includes(NaN), [0].includes(undefined)]",
         "[true,false,true,false]"},
        {"['7'.padStart(3, 0), 'a'.padEnd(4, 'xy'), 'long'.padStart(2), 'a'.padEnd(2)]",
         R"(["007","axyx","long","a "])"},
        {"[Object.values({a: 1}), Object.entries(Object.assign({}, {a: 1}))]",
         R"([[1],[["a",1]]])"},
        {"['ab'.includes('b'), 'ab'.startsWith('b'), 'ab'.endsWith('b'), Number.isInteger(0.5)]",
         "[true,false,true,false]"},
        {"[Math.trunc(-1.5), Math.sign(-3), Math.hypot(3, 4)]", "[-1,-1,5]"},
        {"var keys = []; for (var key in [1]) keys.push(key); require('./a').say(); keys",
         R"(["0"])"},
    });
    EXPECT_EQ(stage.times_logged("a.js:2: hi"), 1);
    stage.expect_failures({
        {"[1].find(null)", "script_error: eval:1: TypeError"},
        {"setTimeout(Object, 5)", "use entity.schedule"},
        {"new Map()", "a property of type map<K,V>"},
    });
}

TEST(ScriptBinding, AModuleLoadedLaterIsScriptableAtOnce) {
    Stage stage{{{"smith.js", R"js(
        strake.property("game.blows", {type: "list<cell>"});
        strake.on("forge.struck", {optional: true}, function (anvil, at) { anvil.blows.push(at); });
    )js"}},
                {.with_forge = false}};
    EXPECT_THAT(stage.eval("forge.strike"), HasSubstr("identifier 'forge' undefined"));

    stage.world->admin("modules.load", {{"name", "forge"}, {"path", forge_file()}});
    stage.expect_results({
        {"var blow = forge.strike(strake.world, [1, 2])[0];"
         "[blow.target === strake.world, blow.at.y, blow.note, strake.world.heat]",
         "[true,2,null,1]"},
        {"[strake.world.blows, strake.has('forge.strike')]", "[[[1,2]],true]"},
        {"strake.call('forge.strike', 1, {x: 0, y: 0}).length", "1"},
        {"strake.start('forge.quench', 40)", "null"},
    });
    EXPECT_TRUE(support::eventually([&] { return stage.eval("strake.world.heat") == "40"; }));
    stage.expect_failures({
        {"forge.strike(1)",
         "'at' takes a cell, not nothing; usage: forge.strike(target: entity, at"},
        {"forge.strike(1, [1, 2], 3)", "too many arguments"},
        {"forge.strik()", "did you mean 'strike'?"},
        {"forgee.strike()", "did you mean 'forge'?"},
        {"forge.quench(1)", R"(use strake.start("forge.quench", ...))"},
    });

    stage.world->admin("modules.unload", {{"name", "forge"}});
    EXPECT_EQ(stage.eval("[typeof forge, strake.has('forge.strike')]"), R"(["undefined",false])");
}

TEST(ScriptBinding, ScriptsDeclareAndRaiseEventsOfEachKind) {
    Stage stage{{{"events.js", R"js(
        strake.property("game.said", {type: "list<text>"});
        function say(word) { return function () { strake.world.said.push(word); }; }
        strake.event("game.dawned", {params: {where: "entity"}});
        strake.event("game.waking", {kind: "hook"});
        strake.event("game.damage", {kind: "check", params: {amount: "int"}, result: "int"});
        strake.event("game.may", {kind: "check", params: {how: "text"}});
        strake.on("game.dawned", say("notice"));
        strake.on("game.waking", say("second"));
        strake.on("game.waking", {priority: -1}, say("first"));
        strake.on("game.damage", function (amount) { if (amount > 9) return 9; });
        strake.on("game.may", function (how) {
            if (how === "refuse") refuse("no", "not now");
            if (how === "write") strake.world.said = [];
            return how !== "false";
        });
        strake.operation("game.later", {}, say("posted"));
    )js"}}};
    EXPECT_EQ(stage.eval("strake.post('game.later'); strake.raise('game.dawned', strake.world);"
                         "strake.raise('game.waking'); strake.world.said"),
              R"(["first","second"])");
    stage.world->settle();
    stage.expect_results({
        {"strake.world.said", R"(["first","second","notice","posted"])"},
        {"[strake.raise('game.damage', 50), strake.raise('game.damage', 3)]", "[9,3]"},
        {"strake.raise('game.may', 'pass')", "null"},
        {"strake.raise('game.may', 'refuse')", "no: not now"},
    });
    stage.expect_failures({
        {"strake.raise('game.may', 'write')", "events.js:14: Error: a check"},
        {"strake.raise('game.may', 'false')", "returning false does not veto 'game.may'"},
        {"strake.raise('game.dawnd', 1)", "did you mean 'game.dawned'?"},
        {"strake.on('game.may', function () {})", "declarations belong at the top level"},
    });
}

TEST(ScriptBinding, TimersAndSystemsFollowTheGameClock) {
    Stage stage{{{"beasts.js", beasts}, {"time.js", R"js(
        strake.system("game.heal", {of: "beast", period: 1000, budget: 900}, function (beast) {
            beast.health += 1;
        });
        strake.timer("game.meet", {params: {one: "entity", other: "entity"}}, function (one, other) {
            one.mate = other;
            one.weight = Date.now();
        });
    )js"}}};
    stage.world->advance(Millis{500});
    stage.expect_results({
        {"a.health = b.health = 0; [Date.now(), strake.now(), new Date().getTime()]",
         "[500,500,500]"},
        {"a.schedule('game.meet', 700, b); b.schedule('game.meet', {delay: 9, key: 'k'}, a);"
         "[a.due('game.meet'), b.cancel('k'), b.due('k'), b.wake('k')]",
         "[1200,true,null,false]"},
    });
    stage.world->advance(Millis{3000});
    EXPECT_EQ(stage.eval("[a.health, b.health, a.mate === b, a.weight, b.mate]"),
              "[3,3,true,1200,null]");
    EXPECT_THAT(stage.eval("a.schedule('game.meet', 1)"), HasSubstr("'other' takes"));
}

}  // namespace
}  // namespace stage
