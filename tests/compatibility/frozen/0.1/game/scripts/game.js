// Frozen: never edit.
var tariff = require("./tariff.json");

strake.type("ledger", {owns_lock: true});
strake.property("toll.paid", {of: "critter", type: "int", audience: "owner", min: 0, max: 1000});
strake.property("toll.seen", {of: "critter", type: "map<text,int>", audience: "owner"});
strake.property("toll.friends", {of: ["critter"], type: "set<entity>"});
strake.property("toll.log", {type: "list<text>", storage: "durable"});
strake.property("toll.visits", {type: "int", default: 0, storage: "none"});
strake.property("toll.gesture", {of: "critter", type: "enum<nod|bow>", writers: "players",
                                 audience: "public"});

strake.event("toll.pricing", {kind: "check", params: {payer: "entity", price: "int"}, result: "int"});
strake.event("toll.paying", {kind: "hook", params: {payer: "entity"}, help: "Before the coins go"});
strake.event("toll.crossed", {params: {payer: "entity", price: "int"}});

function note(text) {
    strake.world["toll.log"].push(text);
}

strake.on("toll.pricing", function (payer, price) { return price + 1; });
strake.on("toll.pricing", {priority: 1}, function (payer, price) { return price * 2; });
strake.on("toll.paying", function (payer) {
    if (payer.motto === "never") refuse("stubborn", "then stay");
});
strake.on("toll.crossed", function (payer, price) { note("crossed for " + price); });
strake.on("absent.event", {optional: true}, function () {});

strake.operation("toll.pay", {
    help: "Pay to cross", params: {payer: "actor"}, result: "int", callers: "players"
}, function (payer) {
    var price = strake.raise("toll.pricing", payer, tariff.toll);
    strake.raise("toll.paying", payer);
    items.take(payer, "coin", price);
    payer.paid += 1;
    strake.raise("toll.crossed", payer, price);
    return price;
});

strake.timer("toll.ring", {params: {entity: "entity", text: "text"}}, function (entity, text) {
    note(text);
});
strake.operation("toll.remind", {params: {entity: "entity", delay: "int", text: "text"}},
    function (entity, delay, text) {
        entity.schedule("toll.ring", {delay: delay, key: text, storage: "durable", priority: "low"},
                        text);
        return entity.due(text) - strake.now();
    });
strake.system("toll.visit", {of: "ledger", period: 1000, budget: 1000, priority: "low"},
    function (ledger) { ledger["toll.visits"] += 1; });

strake.operation("toll.answered", {
    params: {viewpoint: "entity", answer: "any"}, callers: "modules"
}, function (viewpoint, answer) {
    strake.tell(viewpoint, "toll.heard", answer.value, answer.failure, answer.context);
});

// Each of these makes the server send one kind of message.
strake.operation("toll.stir", {params: {actor: "actor", how: "text"}, callers: "players"},
    function (actor, how) {
        if (how === "set") actor.paid = 300;
        if (how === "set_element") actor.seen.set("wolf", 2);
        if (how === "enter") items.create("bag", actor);
        if (how === "leave") items.take(actor, "bag", 1);
        if (how === "event") replication.show(actor, "toll.bell", {pitch: 1.5});
        if (how === "tell") strake.tell(actor, "toll.mark", [4, 7], "Éa");
        if (how === "ask") {
            strake.ask(actor, "toll.confirm",
                       {handler: "toll.answered", type: "bool", patience: 600000, context: 7}, "Sure?");
        }
    });

strake.operation("toll.survey", {params: {critter: "entity"}}, function (critter) {
    var ledger = strake.create("ledger", null, null);
    var page = strake.create("ledger", null, ledger, "first");
    ledger.set_storage_root();
    ledger.claim("toll.ledger");
    var found = strake.lookup("toll.ledger") === ledger;
    strake.release("toll.ledger");
    var held = [page.holder === ledger, page.slot, ledger.children("ledger").length];
    page.move_to(null);
    page.destroy();
    critter.friends.add(ledger);
    critter.seen = {a: 1, b: 2};
    critter.seen.delete("a");
    critter.paid = 9;
    critter.reset("paid");
    critter.schedule("toll.ring", 1000, "never");
    var code;
    try {
        strake.call("items.take", critter, "coin", 1000);
    } catch (error) {
        code = error instanceof Refusal && error.code;
    }
    strake.post("toll.remind", critter, 0, "posted");
    strake.start("journal.flush");
    console.debug("surveyed", critter.id);
    return {
        ledger: ledger.id, found: found, held: held, code: code, exists: page.exists,
        kind: [critter.type, critter.proto, strake.entity(critter.id) === critter],
        sets: [critter.friends.has(ledger), critter.seen.size, critter.seen.keys(), critter.paid],
        timers: [critter.cancel("toll.ring"), critter.wake("toll.ring")],
        inherited: strake.inherited("item", "axe", "combat.damage"),
        maps: strake.list("map").map(function (map) { return map.proto; }).sort(),
        cell: maps.entrance(critter.holder, "porch").equals({x: 1, y: 1}),
        chance: strake.random(3, 3), clock: Date.now() === strake.now(),
        has: [strake.has("toll.pay"), strake.has("toll.absent")],
        library: [[1, 2].includes(2), "7".padStart(2, "0"), Object.entries({a: 1}), Math.trunc(1.5)]
    };
});
