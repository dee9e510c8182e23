#include "collector.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <strake/internal/tiled/document.hpp>
#include <strake/internal/tiled/properties.hpp>
#include <strake/text_file.hpp>

namespace strake::map_files {
namespace {

/// A thing's properties by the names that its role has for them. Many games write numbers as text.
class Fields {
public:
    Fields(const Rule& rule, const Thing& thing) : rule_(rule), thing_(thing) {}

    const std::string& property(std::string_view field) const {
        return rule_.fields.find(field)->second;
    }

    View operator[](std::string_view field) const { return thing_.properties[property(field)]; }

    std::string text(std::string_view field) const {
        const View given = (*this)[field];
        return given.is_nil() ? "" : std::string{trimmed(as_written(given))};
    }

    std::string text_or_name(std::string_view field) const {
        std::string given = text(field);
        if (given.empty()) given = trimmed(thing_.name);
        if (given.empty()) {
            refuse("bad_value", "it has neither a name nor the property '", property(field), "'");
        }
        return given;
    }

    std::optional<std::int64_t> integer(std::string_view field) const {
        const std::string given = text(field);
        const auto number = to_integer(given);
        if (!number && !given.empty()) reject(field, "whole number");
        return number;
    }

    std::optional<std::int32_t> coordinate(std::string_view field) const {
        const auto number = integer(field);
        if (!number) return std::nullopt;
        if (*number < 0 || *number >= max_grid_side) reject(field, "column or row of any map");
        return static_cast<std::int32_t>(*number);
    }

    std::optional<std::int32_t> facing() const {
        if (text("facing").empty()) return std::nullopt;
        const auto degrees = to_real(text("facing"));
        if (!degrees) reject("facing", "number of degrees");
        constexpr std::int32_t turn = 360;
        return (static_cast<std::int32_t>(std::round(std::fmod(*degrees, turn))) + turn) % turn;
    }

    /// The properties that are no fields; with `only_namespaced`, those with a dot in their name.
    Value others(bool only_namespaced) const {
        Value rest;
        for (const auto [key, value] : thing_.properties.entries()) {
            const std::string_view name = key.as_text();
            const auto carries = [&](const auto& field) { return field.second == name; };
            if (name == "cells" || std::ranges::any_of(rule_.fields, carries)) continue;
            if (only_namespaced && name.find('.') == std::string_view::npos) continue;
            if (rest.is_nil()) rest = Value::map();
            rest.set(key, value);
        }
        return rest;
    }

private:
    [[noreturn]] void reject(std::string_view field, std::string_view expected) const {
        refuse("bad_value", "its ", property(field), " ", excerpt(text(field)), " is no ",
               expected);
    }

    const Rule& rule_;
    const Thing& thing_;
};

const std::vector<Cell>& cells_on_map(const Thing& thing) {
    if (thing.cells.empty()) refuse("bad_value", "it lies outside the map");
    return thing.cells;
}

std::string without_folder_and_ending(std::string name) {
    for (const std::string_view ending : {".tmx", ".tmj", ".json", ".map"}) {
        if (!lower_case(name).ends_with(ending)) continue;
        name.resize(name.size() - ending.size());
        return name.substr(name.find_last_of("/\\") + 1);
    }
    return name;
}

Warp warp_from(const Fields& fields, const Thing& thing) {
    Warp warp{.id = thing.id,
              .cells = cells_on_map(thing),
              .to_map = without_folder_and_ending(fields.text("map")),
              .to_entrance = fields.text("entrance"),
              .place = thing.place};
    const auto x = fields.coordinate("x");
    const auto y = fields.coordinate("y");
    if (x.has_value() != y.has_value()) {
        refuse("bad_value", "it lacks the property '", fields.property(x ? "y" : "x"), "'");
    }
    if (x && y) warp.to_cell = Cell{*x, *y};
    if (warp.to_map.empty() && warp.to_entrance.empty() && !warp.to_cell) {
        refuse("bad_value", "it leads nowhere; give it the property '", fields.property("map"),
               "'");
    }
    return warp;
}

StaticItem static_item_from(const Rule& rule, const Thing& thing) {
    const Fields fields{rule, thing};
    const std::vector<Cell>& cells = cells_on_map(thing);
    return {.id = thing.id,
            .proto = fields.text("proto"),
            .name = std::string{thing.name},
            .cell = cells.front(),
            .covered = {cells.begin() + 1, cells.end()},
            .flags = fields["closes"].is_nil() ? rule.closes : flags_from(fields["closes"]),
            .trigger = rule.role == Role::trigger,
            .values = fields.others(false)};
}

std::string_view noun_for(Role role) {
    constexpr std::array nouns{"wall", "spawn", "warp", "entrance", "static item", "trigger"};
    return nouns.at(static_cast<std::size_t>(role));
}

}  // namespace

void Collector::add(const Rule& rule, const Thing& thing) {
    things_.spend(1);
    const Fields fields{rule, thing};
    try {
        if (rule.role == Role::spawn) {
            add_spawn(rule, thing);
        } else if (rule.role == Role::warp) {
            data_.warps.push_back(warp_from(fields, thing));
        } else if (rule.role == Role::entrance) {
            const Entrance entrance{fields.text_or_name("name"), {}, fields.facing()};
            things_.spend(std::ssize(cells_on_map(thing)) - 1);
            for (const Cell cell : thing.cells) data_.entrances.emplace_back(entrance).cell = cell;
        } else {
            data_.static_items.push_back(static_item_from(rule, thing));
        }
    } catch (const Refusal& cause) {
        if (cause.code() != "bad_value") throw;
        warn(cat(thing.place, ": this ", noun_for(rule.role), " is inert: ", cause.what()));
    }
}

void Collector::add_spawn(const Rule& rule, const Thing& thing) {
    const Fields fields{rule, thing};
    Loose loose{thing.id,
                fields.integer("holder").value_or(0),
                {.proto = fields.text_or_name("proto"),
                 .count = fields.integer("count"),
                 .amount = fields.integer("amount"),
                 .facing = fields.facing(),
                 .slot = fields.text("slot"),
                 .values = fields.others(true),
                 .place = thing.place}};
    if (loose.holder == 0 && !thing.anywhere) {
        Cell low = cells_on_map(thing).front();
        Cell high = low;
        for (const Cell cell : thing.cells) {
            low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
            high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
        }
        loose.spawn.at = low;
        loose.spawn.to = high;
    }
    spawns_.push_back(std::move(loose));
}

void Collector::warn(std::string_view line) {
    if (data_.warnings.size() < max_warnings) {
        data_.warnings.push_back(printable(line));
    } else {
        ++unsaid_;
    }
}

Spawn Collector::assemble(Loose& loose, const Held& held, int depth) {
    loose.is_placed = true;
    const auto [first, last] = held.equal_range(loose.id);
    for (auto entry = first; entry != last && depth < max_held_depth; ++entry) {
        loose.spawn.held.push_back(assemble(spawns_[entry->second], held, depth + 1));
    }
    return std::move(loose.spawn);
}

void Collector::finish() {
    Held held;
    for (std::size_t at = 0; at < spawns_.size(); ++at) held.emplace(spawns_[at].holder, at);
    for (Loose& loose : spawns_) {
        if (loose.holder == 0) data_.spawns.push_back(assemble(loose, held, 0));
    }
    for (const Loose& loose : spawns_) {
        if (loose.is_placed) continue;
        warn(cat(loose.spawn.place, ": this spawn is inert: its holder, object ", loose.holder,
                 ", is no spawn that reaches the map within ", max_held_depth, " holders"));
    }
    if (unsaid_ > 0) data_.warnings.back() += cat("; ", unsaid_, " more warnings are not shown");
}

}  // namespace strake::map_files
