#include "library.hpp"

namespace strake::duktape {
namespace {

/// sdk/scripting/common.d.ts has their types.
constexpr const char* later_built_ins = R"js((function () {
    "use strict";
    function add(object, members) {
        Object.keys(members).forEach(function (name) {
            Object.defineProperty(object, name,
                                  {value: members[name], writable: true, configurable: true});
        });
    }
    function find_index(list, test, self) {
        for (var i = 0; i < list.length; ++i) if (test.call(self, list[i], i, list)) return i;
        return -1;
    }
    function padding(text, length, fill) {
        fill = fill === undefined ? " " : String(fill);
        var lack = length - text.length;
        return lack > 0 && fill ? fill.repeat(Math.ceil(lack / fill.length)).slice(0, lack) : "";
    }
    add(Array.prototype, {
        find: function (test, self) {
            var at = find_index(this, test, self);
            return at < 0 ? undefined : this[at];
        },
        findIndex: function (test, self) { return find_index(this, test, self); },
        includes: function (item) {
            if (item === item && item !== undefined) return this.indexOf(item) >= 0;
            return find_index(this, function (each) { return Object.is(each, item); }) >= 0;
        }
    });
    add(String.prototype, {
        padStart: function (length, fill) { return padding(this, length, fill) + this; },
        padEnd: function (length, fill) { return this + padding(this, length, fill); }
    });
    add(Object, {
        values: function (object) {
            return Object.keys(object).map(function (key) { return object[key]; });
        },
        entries: function (object) {
            return Object.keys(object).map(function (key) { return [key, object[key]]; });
        }
    });
})())js";

}  // namespace

void push_built_in(duk_context* context, const char* code) {
    duk_push_string(context, "built-in");
    duk_compile_string_filename(context, DUK_COMPILE_EVAL, code);
    duk_call(context, 0);
}

void add_later_built_ins(duk_context* context) {
    push_built_in(context, later_built_ins);
    duk_pop(context);
}

}  // namespace strake::duktape
