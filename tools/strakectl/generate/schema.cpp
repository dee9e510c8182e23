#include "schema.hpp"

#include <algorithm>

#include <strake/api/content.hpp>
#include <strake/api/intent.hpp>

namespace strake::ctl {
namespace {

std::vector<std::string> sorted_names(View list) {
    auto names = decode<std::vector<std::string>>(list);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::vector<DeclaredCall> read_calls(View list, std::string_view kind) {
    std::vector<DeclaredCall> calls;
    calls.reserve(list.size());
    for (const View each : list.items()) {
        DeclaredCall& call = calls.emplace_back();
        call.name = each["name"].as_text();
        call.module = each["module"].as_text();
        call.help = each["help"].as_text();
        call.kind = kind.empty() ? each["kind"].as_text() : kind;
        call.result = parse_type(each["result"].as_text());
        call.callers = decode<std::uint32_t>(each["callers"]);
        for (const View param : each["params"].items()) {
            call.params.push_back(
                {std::string{param["name"].as_text()}, parse_type(param["type"].as_text())});
        }
    }
    return calls;
}

DeclaredProperty read_property(View each) {
    const auto audience = static_cast<std::size_t>(each["audience"].as_int());
    const auto storage = static_cast<std::size_t>(each["storage"].as_int());
    const auto players = static_cast<std::int64_t>(Callers::players);
    return {.name = std::string{each["name"].as_text()},
            .type = parse_type(each["type"].as_text()),
            .entity_types = sorted_names(each["entity_types"]),
            .modules = sorted_names(each["modules"]),
            .fallback = each["default"],
            .audience = std::string{names_of(Audience{}).at(audience)},
            .storage = std::string{names_of(Storage{}).at(storage)},
            .low = each["low"],
            .high = each["high"],
            .players_write = (each["writers"].as_int() & players) == players,
            .read_only = each["loader"].as_text() == content::forbidden};
}

int claim_to_short_name(const DeclaredProperty& property) {
    if (has_name(property.modules, "scripting")) return 2;
    return property.modules.empty() ? 0 : 1;
}

}  // namespace

bool has_name(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

bool DeclaredCall::allows(Callers who) const {
    const auto wanted = static_cast<std::uint32_t>(who);
    return (callers & wanted) == wanted;
}

bool DeclaredCall::allows_spectators() const {
    return allows(players::and_spectators);
}

bool DeclaredProperty::applies_to(std::string_view entity_type) const {
    return entity_types.empty() || has_name(entity_types, entity_type);
}

Schema::Schema(View described)
    : modules(sorted_names(described["modules"])),
      operations(read_calls(described["operations"], "operation")),
      tasks(read_calls(described["tasks"], "task")),
      events(read_calls(described["events"], "")) {
    for (const View each : described["properties"].items())
        properties.push_back(read_property(each));
    std::map<std::string_view, std::vector<std::string>> prototypes;
    for (const View each : described["prototypes"].items())
        prototypes[each["type"].as_text()].emplace_back(each["name"].as_text());
    for (const View each : described["types"].items()) {
        const std::string_view name = each["name"].as_text();
        types.push_back({std::string{name}, sorted_names(each["modules"]),
                         each["owns_lock"].as_bool(), std::move(prototypes[name])});
    }
    // An operation that shares its name with a task does the same within a job.
    for (DeclaredCall& operation : operations) {
        const auto task = std::ranges::find(tasks, operation.name, &DeclaredCall::name);
        if (operation.help.empty() && task != tasks.end()) operation.help = task->help;
    }
}

const DeclaredType* Schema::find_type(std::string_view name) const {
    const auto found = std::ranges::find(types, name, &DeclaredType::name);
    return found != types.end() ? &*found : nullptr;
}

std::map<std::string, const DeclaredProperty*> Schema::short_names(
    std::string_view entity_type) const {
    std::map<std::string, const DeclaredProperty*> names;
    std::map<std::string, int> claims;
    for (const DeclaredProperty& property : properties) {
        const std::size_t dot = property.name.rfind('.');
        if (dot == std::string::npos || !property.applies_to(entity_type)) continue;
        const std::string name = property.name.substr(dot + 1);
        const int claim = claim_to_short_name(property);
        int& best = claims.try_emplace(name, -1).first->second;
        if (claim == best) names.erase(name);
        if (claim > best) names[name] = &property;
        best = std::max(best, claim);
    }
    return names;
}

}  // namespace strake::ctl
