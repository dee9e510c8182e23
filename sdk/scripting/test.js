// The library "strake/test", which test.d.ts describes. `strake-test` calls this function with its
// own, in which `who` is a player's number, or null for the game.
(function (host) {
    var tests = [];
    var is_loaded = false;
    var modules = Object.create(null);

    function rest(args) {
        return Array.prototype.slice.call(args, 1);
    }

    function with_actions(object, who, actions) {
        actions.forEach(function (action) {
            object[action] = function (first, second) {
                return host.act(who, action, [first, second]);
            };
        });
        object.call = function (name) {
            return host.call(who, name, rest(arguments));
        };
        return object;
    }

    function player(who) {
        return with_actions({
            get id() {
                return host.act(who, "id", []);
            },
            get: function (property, entity) {
                return host.get(who, property, [entity === undefined ? this.id : entity]);
            }
        }, who, ["sees", "stand_by", "told", "shown", "answer", "decline", "drop", "resume", "quit"]);
    }

    var game = with_actions({
        join: function (name) {
            return player(host.act(null, "join", [name]));
        },
        get: function (entity, property) {
            return host.get(null, property, [entity]);
        },
        set: function (entity, property, value) {
            host.set(null, property, [entity, value]);
        }
    }, null, ["find", "advance", "reload", "restart", "faults", "log"]);

    function show(value) {
        return value === undefined || typeof value === "number" ? String(value)
                                                                : JSON.stringify(value);
    }

    function same(a, b) {
        if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
        if (a instanceof Date || b instanceof Date) return +a === +b;
        var keys = Object.keys(a);
        return Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length &&
            keys.every(function (key) {
                return key in b && same(a[key], b[key]);
            });
    }

    modules["strake/test"] = {exports: {
        test: function (name, body) {
            if (is_loaded) throw new Error("declare tests at the top level, not within a test");
            tests.push({name: String(name), body: body});
        },
        equal: function (actual, expected) {
            if (same(actual, expected)) return;
            throw new Error("expected " + show(expected) + ", but got " + show(actual));
        },
        ok: function (condition, message) {
            if (!condition) throw new Error(message || "expected something true, not " + show(condition));
        },
        refused: function (code, body) {
            try {
                body();
            } catch (error) {
                if (error && error.name === "Refusal" && error.code === code) return;
                throw error;
            }
            throw new Error("expected the refusal " + code + ", but there was none");
        }
    }};

    function load(path) {
        if (modules[path]) return modules[path].exports;
        var module = modules[path] = {exports: {}};
        host.compile(path).call(module.exports, module.exports, function (request) {
            return load(request === "strake/test" ? request : host.resolve(path, request));
        }, module);
        return module.exports;
    }

    // Throws text instead: the error, and the places in the tests' own sources that led to it.
    function explained(body) {
        try {
            return body();
        } catch (error) {
            var lines = [String(error)];
            String(error && error.stack).split("\n").forEach(function (frame) {
                var place = /^ +at .*?\((.+\.js):(\d+)\)/.exec(frame);
                if (place) lines.push("  at " + host.place(place[1], place[2]));
            });
            if (error instanceof ReferenceError) {
                lines.push("A test stands outside the world, and reaches it with game.call.");
            }
            throw lines.join("\n");
        }
    }

    function print() {
        host.print(Array.prototype.map.call(arguments, function (piece) {
            return typeof piece === "string" ? piece : show(piece);
        }).join(" "));
    }
    Math.random = host.random;
    Function("return this")().console = {debug: print, log: print, info: print, warn: print, error: print};

    return {
        load: function (path) {
            explained(function () {
                load(path);
            });
            is_loaded = true;
            return tests.map(function (test) {
                return test.name;
            });
        },
        run: function (number) {
            explained(function () {
                tests[number].body(game);
            });
        }
    };
})
