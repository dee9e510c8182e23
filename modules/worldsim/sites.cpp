#include "sites.hpp"

#include <set>

#include <strake/api/maps.hpp>

namespace strake::worldsim {
namespace {

/// To look one up without decoding all.
constexpr Property<View> raw_routes{routes.name};

View listed_time(const Job& job, std::string_view at, std::string_view other) {
    const std::optional<Prototype> site = find_rule(job, site_type, at);
    return site ? site->get(raw_routes)[other] : View{};
}

}  // namespace

std::optional<Site> find_site(const Job& job, std::string_view name) {
    const std::optional<Prototype> rule = find_rule(job, site_type, name);
    if (!rule) return std::nullopt;
    const Cell at = rule->get(site_cell).value_or(Cell{});
    return Site{rule->get(site_map).value_or(content::Reference{}).name, at,
                rule->get(site_gate).value_or(at)};
}

std::optional<Entity> find_map(const Job& job, std::string_view proto) {
    try {
        const Entity map = job.call(maps::find, proto);
        return map.exists() && map.is(maps::type) ? std::optional{map} : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

Roads Roads::of(const Job& job) {
    Roads all;
    for (const std::string_view name : job.call(content::prototypes, site_type.name.view())) {
        all.add(std::string{name}, job.prototype(site_type, name).get(routes));
    }
    return all;
}

void Roads::add(const std::string& from, const std::map<std::string, std::int64_t>& given) {
    for (const auto& [to, span] : given) {
        times_[from][to] = Millis{span};
        times_[to].emplace(from, Millis{span});
    }
}

std::optional<Leg> Roads::first_leg(const std::string& from, const std::string& goal) const {
    // Time so far, the site reached, and the first site on the way there.
    std::set<std::tuple<Millis, std::string_view, std::string_view>> open{{Millis{0}, from, ""}};
    std::set<std::string_view> settled;
    while (!open.empty()) {
        const auto [spent, site, first] = open.extract(open.begin()).value();
        if (site == goal && !first.empty()) {
            return Leg{std::string{first}, times_.at(from).at(std::string{first})};
        }
        const auto onward = times_.find(std::string{site});
        if (site == goal || !settled.insert(site).second || onward == times_.end()) continue;
        for (const auto& [next, span] : onward->second) {
            open.emplace(spent + span, next, first.empty() ? std::string_view{next} : first);
        }
    }
    return std::nullopt;
}

std::optional<Leg> next_leg(const Job& job, const std::string& from, const std::string& goal) {
    View direct = listed_time(job, from, goal);
    if (direct.is_nil()) direct = listed_time(job, goal, from);
    if (!direct.is_nil()) return Leg{goal, Millis{direct.as_int()}};
    return Roads::of(job).first_leg(from, goal);
}

void provide_sites(Module& module) {
    module.define(site_type);
    module.declare(site_type, site_map, site_cell, site_gate, routes);
}

}  // namespace strake::worldsim
