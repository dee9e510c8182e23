// What crafting, clients and the console ask.
#include <algorithm>

#include <strake/api/content/rules.hpp>
#include <strake/api/critters/standing.hpp>

#include "ledger.hpp"
#include "parts.hpp"

namespace strake::research {
namespace {

using After = std::optional<std::string_view>;

/// Of the factions that `factions` and `era` look at.
constexpr std::size_t max_surveyed = 4096;

Entry entry_of(const Ledger& ledger, const Node& node) {
    const Prototype& rule = node.rule;
    const State state = ledger.state(node);
    const std::string given = rule.get(title);
    return {.node = node.name,
            .name = given.empty() ? node.name : given,
            .state = state,
            .studied_time = state == State::known ? rule.get(study_time) : ledger.studied(node),
            .study_time = rule.get(study_time),
            .prerequisites = rule.get(prerequisites),
            .tier = rule.get(tier),
            .from_era = rule.get(from_era),
            .opens_era = rule.get(opens_era),
            .prototype = rule.get(prototype),
            .submitted = ledger.submitted(node)};
}

Tree tree_of(Job& job, std::string_view faction, After after) {
    const Ledger ledger{job, faction};
    Tree page{.faction = ledger.faction(), .era = ledger.era(), .appointed = ledger.appointments()};
    for (const std::string_view name : job.call(content::prototypes, node_type.name.view())) {
        if (after && name <= *after) continue;
        if (page.nodes.size() == max_listed) {
            page.next = page.nodes.back().node;
            break;
        }
        page.nodes.push_back(entry_of(ledger, expect_node(job, name)));
    }
    return page;
}

Tree own_tree(Job& job, Actor actor, After after) {
    Tree page = tree_of(job, actor.expect(critters::type).get(critters::faction), after);
    page.role = job.call(role_of, actor);
    return page;
}

std::map<std::string, std::int64_t> survey(Job& job) {
    std::map<std::string, std::int64_t> eras;
    for (const Entity record : job.list(ledger_type, 0, max_surveyed)) {
        const std::string faction = Ledger::faction_of(record);
        if (!faction.empty()) eras[faction] = Ledger{job, faction}.era();
    }
    return eras;
}

std::int64_t era_of(Job& job, std::optional<std::string_view> faction) {
    if (faction) return Ledger{job, *faction}.era();
    std::int64_t latest = 0;
    for (const auto& [name, reached] : survey(job)) latest = std::max(latest, reached);
    return latest;
}

}  // namespace

void provide_reports(Module& module) {
    module.provide(knows, [](Job& job, std::string_view faction, std::string_view node) {
        return Ledger{job, faction}.knows(expect_node(job, node));
    });
    module.provide(era, era_of);
    module.provide(tree, own_tree);
    module.provide(status, tree_of);
    module.provide(factions, survey);
}

}  // namespace strake::research
