#include <strake/api/items.hpp>
#include <strake/api/players.hpp>
#include <strake/api/players/offline.hpp>

#include "parts.hpp"
#include "targets.hpp"

namespace strake::world {
namespace {

constexpr std::size_t max_listed_holdings = 200;

/// At any depth. Values nest no deeper than `max_nesting`.
Value without_secrets(View value) {
    if (value.kind() == Kind::list) {
        Value kept = Value::list();
        for (const View item : value.items()) kept.push(without_secrets(item));
        return kept;
    }
    if (value.kind() != Kind::map) return value;
    Value kept = Value::map();
    for (const auto [key, item] : value.entries()) {
        if (key.kind() != Kind::text || !console::is_secret(key.as_text()))
            kept.set(key, without_secrets(item));
    }
    return kept;
}

Value properties_of(Entity entity) {
    Value all = Value::map();
    for (const strake_own_value& each : entity.values())
        all.set(view_of(each.property->text), View{each.value});
    return without_secrets(all);
}

Value summary_with_slot(Entity entity) {
    Value summary = summary_of(entity);
    summary.set("slot", entity.slot().view().empty() ? View{} : View{entity.slot().view()});
    return summary;
}

void add_holdings(Value& report, Entity entity) {
    const std::vector<Entity> held = entity.children();
    Value rows = Value::list();
    for (const Entity each : std::span{held}.first(std::min(held.size(), max_listed_holdings))) {
        Value row = summary_with_slot(each);
        row.set("count", each.is(items::type) ? View{each.get(items::stack)} : View{});
        rows.push(std::move(row));
    }
    report.set("more", held.size() - rows.size());
    report.set("holds", std::move(rows));
}

/// One that is out of the world is shown where it will come back.
void add_presence(const Job& job, Value& report, Entity character) {
    report.set("online", job.call(players::find, character).has_value());
    if (character.holder()) return;
    if (const auto place = job.call(players::return_place, character)) {
        report.set("map", place->map.id());
        report.set("at", to_value(place->at));
    }
}

Value report_on(Job& job, Entity entity) {
    Value report = with_whereabouts(summary_with_slot(entity), entity);
    report.set("stored", entity.stored());
    report.set("properties", properties_of(entity));
    add_holdings(report, entity);
    if (entity.get(players::is_player) && job.host().has(players::find.name))
        add_presence(job, report, entity);
    return report;
}

}  // namespace

void provide_inspecting(Module& module) {
    module.provide(
        "world.inspect",
        [](Task& task, const Who& target) { return visit(task, target, report_on); },
        {{"target"}, "An entity, a map or a player's character, online or not", Callers::viewers});
}

}  // namespace strake::world
