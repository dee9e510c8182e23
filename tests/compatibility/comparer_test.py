"""Each comparison lets growth pass, and names a break."""

import io
import sys
import types
import unittest
from contextlib import redirect_stderr, redirect_stdout

import check
import growth
import record
from build import Failed, scratch
from surfaces import abi, admin, declarations, flags, headers, scripts, world


def facts(state, *given):
    present = record.Present()
    state(present, *given)
    return present


class Case(unittest.TestCase):
    """`state(present, source)` reads `source`, which each test then edits."""

    def breaks(self, *edits):
        edited = self.source
        for old, new in zip(edits[::2], edits[1::2]):
            self.assertIn(old, edited)
            edited = edited.replace(old, new, 1)
        return "\n".join(record.breaks(self.recorded, facts(self.state, edited)))

    @classmethod
    def setUpClass(cls):
        cls.recorded = record.parse(record.spell(list(facts(cls.state, cls.source))))

    def expect_breaks(self, *cases):
        for *edits, message in cases:
            with self.subTest(edits):
                self.assertIn(message, self.breaks(*edits))


class Command(unittest.TestCase):
    def test_adds_what_is_new_and_refuses_to_drop_or_change_a_line(self):
        now = {"a": 1, "b": 2}
        sys.modules["surfaces.sample"] = types.SimpleNamespace(
            REMEDY="Put it back.",
            observe=lambda _, present: [present.state("thing", *each) for each in now.items()])
        said = io.StringIO()
        with scratch() as folder, redirect_stderr(said), redirect_stdout(said):
            path = folder / "sample.txt"
            self.assertFalse(check.check("sample", None, path, adding=False))
            self.assertTrue(check.check("sample", None, path, adding=True))
            first = path.read_text()
            now["c"] = 3
            self.assertTrue(check.check("sample", None, path, adding=False))
            self.assertEqual(path.read_text(), first)
            self.assertTrue(check.check("sample", None, path, adding=True))
            self.assertEqual(path.read_text(), first + "    c: 3\n")
            now = {"a": 5, "c": 3, "d": 4}
            for adding in (False, True):
                self.assertFalse(check.check("sample", None, path, adding))
            self.assertEqual(path.read_text(), first + "    c: 3\n")
        for part in ("thing: a\n  was 1\n  now 5", "thing: b\n  was 2\n  now absent",
                     "Put it back."):
            self.assertIn(part, said.getvalue())

    def test_every_surface_has_a_record(self):
        self.assertEqual(sorted(path.stem for path in check.HERE.glob("records/*")), check.SURFACES)


class Types(unittest.TestCase):
    def test_arguments_may_widen_and_results_narrow(self):
        for new, old, accepts, gives in [
            ("int?", "int", True, False), ("int", "int?", False, True),
            ("any", "int", True, False), ("int", "any", False, True), ("real", "int", False, False),
            ("enum<a|b|c>", "enum<a|b>", True, True), ("enum<b|a>", "enum<a|b>", False, False),
            ("enum<a>", "enum<a|b>", False, False), ("list<text>", "list<int>", False, False),
            ("list<{a:int,b:text?}>", "list<{a:int}>", True, True),
            ("map<text,{a:int,b:text}>", "map<text,{a:int}>", False, True),
            ("{a:int}", "{a:int,b:text?}", False, False),
        ]:
            self.assertEqual((growth.accepts(new, old), growth.gives(new, old)),
                             (accepts, gives), new)

    def test_a_message_may_gain_last_items_and_an_answer_keys(self):
        self.assertTrue(growth.gains_items('[2, {"a": [1, 2], "b": 0}, 9]', '[2, {"a": [1]}]'))
        self.assertTrue(growth.gains_keys('[{"a": 1, "b": 0}]', '[{"a": 1}]'))
        self.assertFalse(growth.gains_keys("[1, 2]", "[1]"))
        for new in ('[2]', '[9, 2, {"a": 1}]', '[2, {"b": 1}]', '[2, {"a": true}]',
                    '[2, {"a": 1.0}]'):
            self.assertFalse(growth.gains_items(new, '[2, {"a": 1}]'), new)


class Declarations(Case):
    source = """{"modules": ["items"], "types": [{"name": "item", "owns_lock": False}], "tasks": [],
        "operations": [
            call("items.split", "item:entity count:int", "entity", help="Split", callers=1),
            call("items.rot", "it:entity days:int", "void"), call("items.step", "n:int", "void")],
        "events": [call("items.made", "made:entity", "void", kind="notice"),
                   call("items.pricing", "price:int", "int", kind="check")],
        "properties": [{"name": "items.weight", "type": "int", "entity_types": ["item"],
                        "default": 1, "audience": 2, "storage": 1, "loader": "", "low": 0,
                        "high": 99, "writers": 3}]}"""

    @staticmethod
    def state(present, source):
        def call(name, params, result, **more):
            return {"name": name, "result": result, "help": "", "callers": 0, **more, "params": [
                dict(zip(("name", "type"), each.split(":"))) for each in params.split()]}
        declarations.state_schema(present, eval(source))

    def test_growth_passes(self):
        self.assertEqual(self.breaks(
            "count:int", "count:int? at:cell?", "callers=1", "callers=3", "it:entity", "x:entity",
            "items.step", "items.stride", "made:entity", "made:entity by:entity?",
            '["item"]', '["item", "critter"]', '"storage": 1', '"storage": 2', "99", "None"), "")

    def test_breaks_are_named(self):
        self.expect_breaks(
            ("items.split", "items.cut", "operation items.split is gone"),
            ("count:int", "amount:int", "items.split: takes"),
            ("count:int", "count:int at:cell", "items.split: takes"),
            ("item:entity count:int", "count:int item:entity", "items.split: takes"),
            ('"entity", help', '"entity?", help', "items.split: returns"),
            ("callers=1", "callers=0", "items.split: callers"),
            ("days:int", "days:text", "items.rot: a stored timer may pass"),
            ('"notice"', '"hook"', "notice items.made is gone"),
            ("made:entity", "made:entity?", "items.made: passes"),
            ("price:int", "price:int why:text?", "items.pricing: passes"),
            ('"type": "int"', '"type": "real"', "items.weight: type"),
            ('["item"]', '["critter"]', "items.weight: of"),
            ('"default": 1', '"default": 0', "items.weight: default"),
            ('"audience": 2', '"audience": 1', "items.weight: sent to"),
            ('"storage": 1', '"storage": 0', "items.weight: storage"),
            ("99", "98", "items.weight: content gives"),
            ('"loader": ""', '"loader": "content.forbidden"', "items.weight: content gives"),
            ('"writers": 3', '"writers": 0', "items.weight: writers"),
            ("False", "True", "type item: owns a lock"))


class Abi(Case):
    source = """#include <stddef.h>
        #define STRAKE_ABI_VERSION 1u
        #define STRAKE_WORLD_ID 1
        enum { STRAKE_OK, STRAKE_FAULT };
        typedef struct strake_text { const char* data; size_t size; } strake_text;
        typedef struct strake_api { size_t size; int (*get)(int); long last; } strake_api;"""
    state = staticmethod(abi.state_header)
    NEXT = ("1u", "2u")

    def test_growth_passes(self):
        self.assertEqual(self.breaks(*self.NEXT, "last;", "last; void* more;",
                                     "STRAKE_FAULT", "STRAKE_FAULT, STRAKE_ABORT"), "")

    def test_breaks_are_named(self):
        self.expect_breaks(
            ("last;", "last; void* more;", "STRAKE_ABI_VERSION: is"),
            (*self.NEXT, "long last", "void* more; long last",
             "last\n  was at 16, long\n  now at 24"),
            (*self.NEXT, "(int)", "(long)", "strake_api: get"),
            (*self.NEXT, "size; } strake_text", "size; long more; } strake_text",
             "strake_text: is"),
            (*self.NEXT, "STRAKE_OK,", "STRAKE_OK, STRAKE_REFUSED,", "constants: STRAKE_FAULT"),
            (*self.NEXT, "ID 1", "ID 2", "constants: STRAKE_WORLD_ID"))
        with self.assertRaisesRegex(Failed, "strake_api ends in padding"):
            self.breaks(*self.NEXT, "last;", "last; int more;")


class Headers(Case):
    source = """#include <strake/part.hpp>
#define STRAKE_MODULE(name, variable)
        namespace strake {
        template <class T> struct optional {};
        template <class T> struct Operation {};
        inline constexpr Operation<void(int)> split;
        enum class Kind { nil, text };
        struct Timer { int delay; bool stored; };
        class Job { public: int now() const; void post(int delay = 0); private: int hidden; };
        struct Channel { const char* name; };
        inline constexpr Channel outbound{"net.outbound"};
        inline constexpr int closed = 4, max_keys = 100;
        struct Line { static constexpr const char* fields[] = {"from", "text"}; };
        template <class T> T decode(int value);
        namespace detail { void helper(); }
        }"""

    @staticmethod
    def state(present, source):
        with scratch() as folder:
            (folder / "strake/internal").mkdir(parents=True)
            (folder / "strake/internal/any.hpp").write_text("#error it is not promised")
            (folder / "strake/part.hpp").write_text("")
            (folder / "strake/parts.hpp").write_text("#include <strake/part.hpp>")
            (folder / "strake/job.hpp").write_text(source)
            headers.state_headers(present, [folder])

    def test_growth_passes(self):
        self.assertEqual(self.breaks(
            "void(int)", "void(int, optional<int>)", "text", "text, list",
            "stored;", "stored; int x;", "now()", "now(int zone = 0)", "int hidden", "long other",
            "helper()", "aide(int)", "int value", "int renamed", "part.hpp", "parts.hpp",
            "= 100", "= 200", '"from"', '"to", "from"'), "")

    def test_breaks_are_named(self):
        self.expect_breaks(
            ("void(int)", "void(int, int)", "strake::split: is"),
            ("nil, text", "nil, list, text", "strake::Kind: text"),
            ("int delay; bool stored;", "bool stored; int delay;", "strake::Timer: .delay"),
            ("bool stored;", "bool stored; Timer();", "strake::Timer: is"),
            ("now() const", "now()", "strake::Job::now: call"),
            (" = 0", "", "strake::Job::post: call\n  was () -> void"),
            ("public:", "", "strake::Job::now is gone"),
            ("T decode", "T* decode", "strake::decode: call"),
            ("#include <strake/part.hpp>", "", "what strake/job.hpp includes"),
            ("net.outbound", "net.out", "strake::outbound: starts with"),
            ("closed = 4", "closed = 8", "strake::closed: starts with"),
            ('"from"', '"sender"', "strake::Line: has the keys"),
            (", variable", "", "macros: STRAKE_MODULE"))


class Scripts(Case):
    source = """declare namespace Strake {
        /** A comment; with {brackets. */
        type Storage = "none" | "lazy";
        interface Api {
            on(event: string, body: (id: number) => void): void;
            readonly world: Entity;
            list(options?: { limit?: number }): Entity[];
        }
    }
    declare const ui: { show(panel: string): boolean; };"""

    @staticmethod
    def state(present, source):
        scripts.state_file(present, "api.d.ts", source)

    def test_growth_passes(self):
        self.assertEqual(self.breaks(
            '"lazy"', '"lazy" | "durable"', "panel: string", "name: string, open?: boolean",
            "limit?: number", "limit?: number; after?: number",
            "readonly", "now(): number; readonly"), "")

    def test_breaks_are_named(self):
        self.expect_breaks(
            (' | "lazy"', "", "Strake: type Storage"),
            ("world", "game", "Strake.Api: world"),
            ("panel: string", "panel: string, open: boolean", "ui: show"),
            ("options?", "options", "Strake.Api: list"),
            ("limit?: number", "limit?: number; after: number", "Strake.Api: list"),
            ("id: number", "id: string", "Strake.Api: on"),
            ("const ui", "const gui", "api.d.ts ui is gone"))


class Flags(Case):
    source = ("Usage: bot [OPTIONS] CONFIG\n\n  --data DIR  A folder (or STRAKE_DATA)\n"
              "  --via TEXT:{tcp,udp}  How\n  --json      As JSON\n")

    @staticmethod
    def state(present, source):
        flags.state_help(present, "bot", source)

    def test_growth_passes(self):
        self.assertEqual(self.breaks(
            "CONFIG", "CONFIG [MORE]", "--data", "-d,--data",
            "udp", "udp,ws", "As JSON", "Tersely\n  --quiet  Not at all"), "")

    def test_breaks_are_named(self):
        self.expect_breaks(
            ("CONFIG", "CONFIG MORE", "bot: usage"), ("--data", "--folder", "bot: --data"),
            ("--json ", "--json BOOL", "bot: --json"), ("tcp,", "", "bot: --via may be"),
            ("STRAKE_DATA", "STRAKE_HOME", "bot: reads"))


class Replies(Case):
    source = '{"ok": True, "result": ({"name": "ai", "drift": None, "jobs": {"held": 0}},)}'

    @staticmethod
    def state(present, source):
        admin.state_reply(present, "reply", eval(source))

    def test_growth_passes(self):
        self.assertEqual(self.breaks('"held": 0', '"held": 2.5, "stuck": 1', "None", '"new"'), "")

    def test_breaks_are_named(self):
        self.expect_breaks(("held", "kept", "result[].jobs.held"), ('"ai"', "7", "result[].name"),
                           ('"drift": None, ', "", "result[].drift"))


class World(unittest.TestCase):
    def test_a_row_may_gain_values_and_lose_none(self):
        then = {"id": 7, "type": "item", "proto": "coin", "holder": 3,
                "values": {"a": [1], "b": 2.0}}
        world.expect_row("live", then | {"values": {"a": [1], "b": 2.0, "c": 0}}, then)
        for now, message in [(None, "item 7 'coin' is gone"), (then | {"holder": 0}, "holder"),
                             (then | {"values": {"a": [1]}}, "b\n  was 2.0\n  now null"),
                             (then | {"values": {"a": [1, 1], "b": 2.0}}, "a\n  was")]:
            with self.assertRaisesRegex(Failed, message):
                world.expect_row("live", now, then)


if __name__ == "__main__":
    unittest.main()
