#include "benches.hpp"

#include <algorithm>

#include <strake/api/content/rules.hpp>
#include <strake/api/items/spending.hpp>
#include <strake/api/maps/reach.hpp>

#include "parts.hpp"
#include "roles.hpp"

namespace strake::research {
namespace {

/// Of a bench. What is finished stays until the next change, so read it through `waiting_at`.
constexpr Property<std::vector<std::string>> queued{
    "research.queued", Audience::server, Storage::durable, {}, content::forbidden};

void take_if_unowned(const Ledger& ledger, Entity bench) {
    if (bench.get(owner).empty()) bench.set(owner, ledger.faction());
}

void add_to_queue(Job& job, Actor actor, Entity bench, std::string_view name) {
    const Ledger ledger = attend(job, actor, bench, Role::director);
    const Node node = expect_node(job, name);
    std::vector<std::string> waiting = waiting_at(job, ledger, bench);
    ledger.expect_unlocked(node, waiting);
    ledger.expect_unstudied(node);
    expect_tier(bench, node);
    if (std::ranges::find(waiting, name) != waiting.end()) {
        refuse("queued", "'", name, "' is in this bench's queue already");
    }
    if (std::ssize(waiting) >= bench.get(queue_size)) {
        refuse("queue_full", "this bench queues at most ", bench.get(queue_size), " nodes");
    }
    job.raise(may_enqueue, actor, bench, name);
    waiting.push_back(node.name);
    bench.set(queued, waiting);
    take_if_unowned(ledger, bench);
}

void remove_from_queue(Job& job, Actor actor, Entity bench, std::string_view name) {
    const Ledger ledger = attend(job, actor, bench, Role::director);
    std::vector<std::string> waiting = waiting_at(job, ledger, bench);
    if (std::erase(waiting, expect_node(job, name).name) == 0) {
        refuse("not_queued", "'", name, "' is not in this bench's queue");
    }
    bench.set(queued, waiting);
}

std::int64_t raise_tier(Job& job, Actor actor, Entity bench) {
    const Ledger ledger = attend(job, actor, bench, Role::director);
    const std::int64_t next = bench.get(bench_tier) + 1;
    const std::optional<Price> price = bench.get(upgrades, next);
    if (!price) refuse("top_tier", "this bench cannot be improved");
    job.raise(may_upgrade, actor, bench);
    for (const auto& [proto, count] : *price) items::spend(job, actor, proto, count);
    bench.set(bench_tier, next);
    take_if_unowned(ledger, bench);
    job.raise(upgraded, bench, next);
    return next;
}

void submit_prototype(Job& job, Actor actor, Entity bench, std::string_view name) {
    Ledger ledger = attend(job, actor, bench, Role::researcher);
    const Node node = expect_node(job, name);
    ledger.expect_unlocked(node);
    expect_tier(bench, node);
    const std::optional<content::Reference> wanted = node.rule.get(prototype);
    if (!wanted) refuse("no_prototype", "'", name, "' needs no prototype");
    if (ledger.submitted(node)) refuse("submitted", "'", name, "' has its prototype already");
    job.raise(may_submit, actor, bench, name);
    items::spend(job, actor, wanted->name, 1);
    take_if_unowned(ledger, bench);
    ledger.add_prototype(node, actor);
}

}  // namespace

Ledger attend(const Job& job, Entity actor, Entity bench, Role needed) {
    maps::expect_within_reach(job, actor, bench);
    if (!bench.is(items::type) || bench.get(bench_tier) == 0) {
        refuse("not_bench", "entity ", bench.id(), " is no research bench");
    }
    Ledger ledger = authorise(job, actor, needed);
    if (const std::string whose = bench.get(owner); !whose.empty() && whose != ledger.faction()) {
        refuse("foreign_bench", "this bench belongs to '", whose, "'");
    }
    return ledger;
}

void expect_tier(Entity bench, const Node& node) {
    if (const std::int64_t needed = node.rule.get(tier); bench.get(bench_tier) < needed) {
        refuse("low_tier", "'", node.name, "' needs a bench of tier ", needed);
    }
}

std::vector<std::string> waiting_at(const Job& job, const Ledger& ledger, Entity bench) {
    std::vector<std::string> waiting = bench.get(queued);
    std::erase_if(waiting, [&](const std::string& name) {
        const std::optional<Node> node = find_node(job, name);
        return !node || ledger.knows(*node) || ledger.awaits_prototype(*node);
    });
    return waiting;
}

std::optional<Node> next_at(const Job& job, const Ledger& ledger, Entity bench) {
    for (const std::string& name : bench.get(queued)) {
        std::optional<Node> node = find_node(job, name);
        if (node && ledger.state(*node) == State::open &&
            node->rule.get(tier) <= bench.get(bench_tier)) {
            return node;
        }
    }
    return std::nullopt;
}

std::optional<std::string> node_wanting(const Job& job, const Ledger& ledger, Entity bench,
                                        Entity item) {
    for (const std::string_view name : job.call(content::prototypes, node_type.name.view())) {
        const Node node{std::string{name}, job.prototype(node_type, name)};
        const std::optional<content::Reference> wanted = node.rule.get(prototype);
        if (!wanted || wanted->name != item.proto().view() || ledger.submitted(node)) continue;
        const State state = ledger.state(node);
        if ((state == State::open || state == State::studied) &&
            node.rule.get(tier) <= bench.get(bench_tier)) {
            return node.name;
        }
    }
    return std::nullopt;
}

void provide_benches(Module& module) {
    module.declare(items::type, bench_tier, owner, upgrades, queue_size, speed, queued);
    module.declare(may_enqueue);
    module.declare(may_submit);
    module.declare(may_upgrade);
    module.declare(upgraded);
    module.provide(queue, [](Job& job, Actor actor, Entity bench) {
        return waiting_at(job, attend(job, actor, bench, Role::none), bench);
    });
    module.provide(enqueue, add_to_queue);
    module.provide(dequeue, remove_from_queue);
    module.provide(upgrade, raise_tier);
    module.provide(submit, submit_prototype);
}

}  // namespace strake::research
