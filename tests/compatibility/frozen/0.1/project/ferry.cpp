// Frozen: never edit. If it stops compiling or working, the change to Strake is the fault.
#include "ferry.hpp"

#include <map>

#include <strake/api/collections.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/items/events.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/replication.hpp>
#include <strake/api/storage.hpp>
#include <strake/attempt.hpp>
#include <strake/module.hpp>
#include <strake/msgpack.hpp>
#include <strake/outside.hpp>
#include <strake/token.hpp>
#include <strake/yaml.hpp>

namespace ferry {
namespace {

struct Load {
    explicit Load(Entity) {}
    void update(Id id, std::optional<Entity> held) {
        if (held) weights[id] = held->get(weight);
        else weights.erase(id);
    }
    std::map<Id, int> weights;
};

constexpr Index<Load> load{"ferry.load"};
constexpr Gauge fares{"ferry_fares"};
constexpr Channel wake{"ferry.wake"};
constexpr Operation<void(Entity, std::string)> hear{"ferry.hear"};
constexpr Operation<void(Entity)> sink{"ferry.sink"};
constexpr Operation<void(Entity, players::Answer<bool>)> confirmed{"ferry.confirmed"};
constexpr TaskOperation<Value(std::string)> chart{"ferry.chart", {{"text"}, "Keep a chart"}};

void note(const Job& job, const std::string& what) {
    job.world().set(heard, what, job.world().get(heard, what).value_or(0) + 1);
}

int go_aboard(Job& job, Actor passenger, std::optional<Deck> deck, int usual) {
    const int fare = job.raise(pricing, passenger, usual);
    job.raise(boarding, passenger);
    job.call(items::take, passenger, "coin", fare);
    passenger.set(trips, passenger.get(trips) + 1);
    passenger.set(ticket, Ticket{deck.value_or(Deck::lower), Cell{1, 2}, {"north"}});
    job.schedule({.delay = Millis{1000}, .key = "sail", .storage = Storage::durable}, hear, passenger,
                 "sailed");
    job.add(fares, fare);
    job.call(replication::show, passenger, "ferry.horn", View{fare});
    players::tell(job, passenger, point, Cell{4, 1});
    players::ask(job, passenger, {.context = fare}, confirm, confirmed, "Seasick?");
    job.raise(boarded, passenger, fare);
    return fare;
}

Value survey(Job& job, Entity passenger, Knots speed) {
    const Entity ship = job.create(boat, "skiff");
    ship.set_storage_root();
    ship.claim("ferry.flagship");
    const Entity dinghy = job.create(boat, {}, ship, "davit");
    job.need({ship, passenger});
    dinghy.set(weight, 40);
    ship.insert(crew, passenger);
    ship.insert(crew, dinghy);
    ship.erase(crew, dinghy);

    Value out = Value::map({{"ship", ship.id()}, {"speed", speed.tenths}});
    out.set("load", ship.index(load).weights.at(dinghy.id()));
    out.set("crew", Value::list({ship.contains(crew, passenger), ship.keys(crew).size()}));
    out.set("place", Value::list({dinghy.holder() == ship, dinghy.slot().view(), dinghy.stored(),
                                  ship.is(boat), ship.proto().view(), ship.children(boat).size()}));
    out.set("inherited", Value::list({ship.get(weight), job.prototype(boat, "skiff").get(weight)}));
    out.set("key", job.lookup("ferry.flagship") == ship);
    dinghy.move_to(std::nullopt);
    dinghy.destroy();
    out.set("gone", !job.find(dinghy.id()) && !dinghy.exists());

    job.schedule({.delay = Millis{500}}, sink, ship);
    out.set("timer", Value::list({(*job.due(ship, sink.name) - job.now()).count(),
                                  job.cancel(ship, sink.name), job.wake(ship, sink.name)}));
    job.post({.priority = Priority::low}, hear, ship, "posted");
    job.start(chart, "{started: true}");
    job.emit(wake, "foam");
    out.set("refusal", refusal_of([&] { job.call(sink, ship); })->code());
    out.set("undone", !attempt([&] { job.call(sink, ship); }) && ship.get(weight) == 70);
    out.set("origin", job.origin().operation.view());
    out.set("chance", job.random(3, 3));
    out.set("token", make_token(job).size() > 16 && from_outside(job, 7) == 7);
    out.set("declared", job.declaration(mood.name).bounds.high);

    const Entity quay = *passenger.holder();
    job.call(critters::transfer, passenger, quay, Cell{1, 1});
    const Entity anchor = job.call(items::create, "coin", quay, 1, Cell{3, 1});
    out.set("steps", Value::list({job.call(maps::distance, passenger, anchor),
                                  distance(Geometry::square, {0, 0}, {2, 5})}));
    job.call(collections::put, "ferry", "last", View{"north"});
    out.set("collection", job.call(collections::get, "ferry", "last"));
    out.set("where", to_value(job.call(storage::where, passenger.id())));
    return out;
}

Value keep_chart(Task& task, const std::string& text) {
    task.progress(0.5);
    const Value parsed = parse_yaml(text, "chart").to_value();
    const Resource kept = task.host().put_resource(pack(parsed), false);
    task.call(hear, Entity{STRAKE_WORLD_ID}, "charted");
    task.call(flush_journal);
    const auto boats = task.run([](Job& job) { return job.list(boat).size(); });
    return Value::list({unpack(task.host().resource(kept)), boats, task.cancelled()});
}

void subscribe(Module& module) {
    module.on(pricing, [](Job&, Entity, int fare) { return fare + 1; }, 10);
    module.on(boarding, [](Job&, Entity passenger) {
        if (passenger.get(mood) == 0) refuse("sulking", "mood ", 0, " stays ashore");
    });
    module.on(boarded, [](Job& job, Entity, int fare) { note(job, cat("boarded for ", fare)); });
    module.on(entities::finish, [](Job& job, Entity entity) {
        if (entity.is(boat)) note(job, "scrapped");
    });
    module.on(items::may_create, [](Job&, Entity, std::string_view proto, std::int64_t) {
        if (proto == "anchor") refuse("too_heavy", "no anchors");
    });
    module.observe({}, {trips.name}, [](Job& job, std::span<const strake_change> changes) {
        for (const strake_change& change : changes) {
            if (change.kind == STRAKE_VALUE_CHANGED) job.emit(wake, "trip");
        }
    });
}

}  // namespace
}  // namespace ferry

STRAKE_MODULE(ferry, module) {
    using namespace ferry;
    const int fare = static_cast<int>(module.setting("fare", 1, 1, 100));
    const auto ports = module.setting<std::vector<std::string>>("ports", {});
    if (ports.size() != 2) module.reject_setting("ports", "a ferry needs two");
    int& swaps = module.keep<int>(0);

    module.offers(api);
    module.needs(critters::api, items::api, maps::api, replication::api, collections::api);
    module.define(boat);
    module.declare(critters::type, trips, ticket, mood);
    module.declare(boat, weight, rocked, crew);
    module.declare(heard);
    module.declare(pricing);
    module.declare(boarding);
    module.declare(boarded);
    module.declare(load, weight);
    module.declare(fares);
    module.declare(wake);

    module.provide(board, [fare](Job& job, Actor passenger, std::optional<Deck> deck) {
        return go_aboard(job, passenger, deck, fare);
    });
    module.provide(hear, [](Job& job, Entity, const std::string& what) { note(job, what); });
    module.provide(sink, [](Job&, Entity ship) {
        ship.set(weight, 0);
        refuse("afloat", "it will not sink");
    });
    module.provide(confirmed, [](Job& job, Entity, const players::Answer<bool>& answer) {
        note(job, answer.value ? cat("answered ", answer.context.as_int()) : answer.failure);
    });
    module.provide("ferry.survey", survey, {.params = {"passenger", "speed"}, .help = "Try all"});
    module.provide(chart, keep_chart);
    module.provide("ferry.drain", [&swaps](Task& task) {
        Value all = Value::list({swaps});
        task.host().take(wake, [&](std::string_view message) { all.push(message); });
        return all;
    }, {.help = "The swaps so far, and what the channel holds"});
    module.provide(SignatureInfo{.name = "ferry.echo", .params = {{"value", "any"}}, .result = "any"},
                   [](Job&, std::span<const strake_value> args) { return View{args[0]}; });
    subscribe(module);
    module.run(System{"ferry.rock", Millis{1000}, Millis{1000}}, boat,
               [](Job&, Entity ship) { ship.set(rocked, ship.get(rocked) + 1); });

    module.on_prepare([](Task& task) {
        task.define_prototype("ferry.boat", "skiff", Value::map({{"ferry.weight", 70}}));
    });
    module.on_start([&swaps](Task&, View state) { swaps = state.is_nil() ? 0 : decode<int>(state); });
    module.on_boot([](Task& task) { task.host().info("the ferry is in"); });
    module.on_activate([](Task& task) { task.host().info("the ferry runs"); });
    module.on_drain([](Task& task) { task.host().info("the ferry is laid up"); });
    module.on_stop([&swaps](Task&, bool) { return Value{swaps + 1}; });
}
