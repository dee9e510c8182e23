// The keys of nodes, and what content must keep to.
#include <algorithm>
#include <map>
#include <set>

#include <strake/api/content/doubts.hpp>
#include <strake/api/items.hpp>
#include <strake/api/research/rules.hpp>

#include "parts.hpp"

namespace strake::research {
namespace {

using content::Rule;
using content::Rules;

/// A depth-first search with its own stack, since a chain may be `max_nodes` long.
class CycleSearch {
public:
    explicit CycleSearch(Rules& rules) : rules_(rules) {}

    void from(const Rule& start) {
        enter(start);
        while (!path_.empty()) {
            std::vector<content::Reference>& untried = path_.back().untried;
            if (untried.empty()) {
                path_.pop_back();
                continue;
            }
            const std::optional<Rule> next = rules_.find(untried.back().name);
            untried.pop_back();
            if (next && next->type() == node_type.name.view()) enter(*next);
        }
    }

private:
    struct Step {
        std::string name;
        std::vector<content::Reference> untried;
    };

    void enter(const Rule& node) {
        if (seen_.insert(node.name()).second) {
            path_.push_back({node.name(), node.get(prerequisites)});
            return;
        }
        std::vector<std::string> cycle;
        for (auto step = std::ranges::find(path_, node.name(), &Step::name); step != path_.end();
             ++step) {
            cycle.push_back(step->name);
        }
        if (cycle.empty()) return;
        rules_.reject(node, "requires itself: ", join(cycle, " -> "), " -> ", node.name());
    }

    Rules& rules_;
    std::set<std::string> seen_;
    std::vector<Step> path_;
};

void check_node(Rules& rules, const Rule& node) {
    for (const content::Reference& one : node.get(prerequisites)) {
        rules.expect(node, prerequisites, one.name, node_type);
    }
    if (const auto item = node.get(prototype))
        rules.expect(node, prototype, item->name, items::type);
    if (node.get(opens_era) > 0 && node.get(opens_era) <= node.get(from_era)) {
        rules.reject(node, "opens era ", node.get(opens_era), ", but belongs to era ",
                     node.get(from_era));
    }
    if (const auto common = node.get(common_from); common && *common < node.get(opens_era)) {
        rules.reject(node, "is common from era ", *common,
                     ", so nobody could research it to open era ", node.get(opens_era));
    }
}

void check_bench(Rules& rules, const Rule& bench) {
    if (bench.get(items::stackable)) rules.reject(bench, "is a bench, and so must not stack");
    const auto prices = bench.get(upgrades);
    for (const auto& [to, price] : prices) {
        // An heir of a higher tier keeps the prices of the tiers below.
        const bool reachable = to - 1 <= bench.get(bench_tier) || prices.contains(to - 1);
        if (to < 2 || to > max_tier || !reachable) {
            rules.reject(bench, "has a price for tier ", to, ", which it cannot reach");
        }
        for (const auto& [proto, count] : price) {
            rules.expect(bench, upgrades, proto, items::type);
            if (count < 1) rules.reject(bench, "asks for ", count, " of '", proto, "'");
        }
    }
}

void check_writing(Rules& rules, const Rule& item) {
    if (const auto about = item.get(subject)) {
        rules.expect(item, subject, about->name, node_type);
        if (item.get(writing) == Writing::none) {
            rules.reject(item, "has a subject, so its 'research.writing' must be book or notes");
        }
    }
    const auto named = item.get(becomes);
    const auto product =
        named ? rules.expect(item, becomes, named->name, items::type) : std::nullopt;
    if (product && (product->get(writing) == Writing::none || product->get(items::stackable))) {
        rules.reject(item, "becomes '", product->name(),
                     "', which must be a book or notes and must not stack");
    }
}

void check_research(Rules& rules) {
    const std::vector<Rule> nodes = rules.of(node_type);
    if (nodes.size() > max_nodes) {
        rules.reject(nodes.back(), "is one of more than ", max_nodes, " nodes");
        return;
    }
    CycleSearch search{rules};
    for (const Rule& node : nodes) {
        check_node(rules, node);
        search.from(node);
    }
    for (const Rule& item : rules.of(items::type)) {
        if (item.get(bench_tier) > 0) check_bench(rules, item);
        check_writing(rules, item);
    }
}

/// The era to which research alone can take a faction.
std::int64_t last_era(const std::vector<Rule>& nodes) {
    struct Aim {
        std::int64_t from = 0;
        std::int64_t opens = 0;
        std::optional<std::int64_t> common{};
        std::vector<const Aim*> needs{};
        bool known = false;
    };
    std::map<std::string, Aim> aims;
    for (const Rule& node : nodes) {
        Aim& aim = aims[node.name()];
        aim = {node.get(from_era), node.get(opens_era), node.get(common_from)};
        for (const content::Reference& one : node.get(prerequisites)) {
            aim.needs.push_back(&aims[one.name]);
        }
    }
    std::int64_t reached = 0;
    for (bool has_learnt = true; std::exchange(has_learnt, false);) {
        for (auto& [name, aim] : aims) {
            if (aim.known) continue;
            const bool is_open = aim.from <= reached && std::ranges::all_of(aim.needs, &Aim::known);
            if (!is_open && (!aim.common || *aim.common > reached)) continue;
            aim.known = has_learnt = true;
            reached = std::max(reached, aim.opens);
        }
    }
    return reached;
}

/// Scripts and books may get round each of these.
void doubt_research(const Rules& rules, content::Doubts& doubts) {
    std::int64_t best_tier = 0;
    for (const Rule& item : rules.of(items::type)) {
        if (item.get(bench_tier) == 0) {
            if (item.has(upgrades)) doubts.warn(item, "has upgrades, but no 'research.bench'");
            continue;
        }
        best_tier = std::max(best_tier, item.get(bench_tier));
        for (const auto& [to, price] : item.get(upgrades)) best_tier = std::max(best_tier, to);
    }
    const std::vector<Rule> nodes = rules.of(node_type);
    const std::int64_t reached = last_era(nodes);
    for (const Rule& node : nodes) {
        if (node.get(from_era) > reached) {
            doubts.warn(node, "belongs to era ", node.get(from_era),
                        ", but research leads no further than era ", reached);
        }
        if (best_tier > 0 && node.get(tier) > best_tier) {
            doubts.warn(node, "needs tier ", node.get(tier), ", but the best bench has ",
                        best_tier);
        }
    }
}

}  // namespace

void provide_content_check(Module& module) {
    module.define(node_type);
    module.declare(node_type, title, prerequisites, study_time, tier, prototype, from_era,
                   opens_era, common_from);
    content::check_with(module, "research", check_research);
    content::doubt_with(module, "research", doubt_research);
}

}  // namespace strake::research
