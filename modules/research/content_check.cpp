// The keys of nodes, and what content must keep to.
#include <algorithm>
#include <set>

#include <strake/api/content/rules.hpp>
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

}  // namespace

void provide_content_check(Module& module) {
    module.define(node_type);
    module.declare(node_type, title, prerequisites, study_time, tier, prototype, from_era,
                   opens_era, common_from);
    content::check_with(module, "research", check_research);
}

}  // namespace strake::research
