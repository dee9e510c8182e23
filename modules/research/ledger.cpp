#include "ledger.hpp"

#include <algorithm>

#include <strake/api/content/rules.hpp>
#include <strake/api/critters/standing.hpp>

#include "parts.hpp"

namespace strake::research {
namespace {

template <class T>
constexpr Property<T> recorded(std::string_view name) {
    return {name, Audience::server, Storage::durable, {}, content::forbidden};
}

constexpr auto recorded_faction = recorded<std::string>("research.faction");
constexpr auto recorded_era = recorded<std::int64_t>("research.era_reached");
constexpr auto recorded_nodes = recorded<std::map<std::string, bool>>("research.known");
/// These two lose a node when it is completed.
constexpr auto recorded_study = recorded<std::map<std::string, std::int64_t>>("research.studied");
constexpr auto recorded_prototypes = recorded<std::map<std::string, bool>>("research.submitted");
constexpr auto recorded_roles = recorded<std::map<Entity, Role>>("research.appointments");

constexpr std::size_t max_node_name_bytes = 200;

std::string ledger_key(std::string_view faction) {
    return cat("research.ledger:", faction);
}

bool is_faction(std::string_view name) {
    return !name.empty() && static_cast<double>(name.size()) <= critters::faction.bounds.high;
}

void credit_study(Job& job, std::string_view faction, std::string_view name, std::int64_t ms) {
    if (ms < 0) refuse("out_of_range", "study cannot be taken away; use research.reset");
    Ledger{job, faction}.add_study(expect_node(job, name), ms, std::nullopt);
}

void reset_progress(Job& job, std::string_view faction, std::optional<std::string_view> node) {
    if (node) expect_node(job, *node);
    Ledger{job, faction}.forget(node);
}

}  // namespace

std::optional<Node> find_node(const Job& job, std::string_view name) {
    if (name.size() > max_node_name_bytes ||
        job.call(content::type_of, name) != node_type.name.view()) {
        return std::nullopt;
    }
    return Node{std::string{name}, job.prototype(node_type, name)};
}

Node expect_node(const Job& job, std::string_view name) {
    std::optional<Node> found = find_node(job, name);
    if (found) return *std::move(found);
    const std::vector<std::string_view> all = job.call(content::prototypes, node_type.name.view());
    refuse("unknown_node", "there is no research '", printable(name.substr(0, max_node_name_bytes)),
           "'", did_you_mean(name, std::vector<std::string>(all.begin(), all.end())));
}

Ledger::Ledger(const Job& job, std::string_view faction) : job_(job), faction_(faction) {
    if (is_faction(faction)) record_ = job.lookup(ledger_key(faction));
}

std::string Ledger::faction_of(Entity record) {
    return record.exists() ? record.get(recorded_faction) : "";
}

Entity Ledger::record() {
    if (!is_faction(faction_)) refuse("no_faction", "a faction's name has 1 to 64 bytes");
    if (!record_) record_ = job_.lookup(ledger_key(faction_));
    if (record_) return *record_;
    const Entity made = job_.create(ledger_type);
    made.set_storage_root();
    made.claim(ledger_key(faction_));
    made.set(recorded_faction, faction_);
    record_ = made;
    return made;
}

std::int64_t Ledger::era() const {
    return record_ ? record_->get(recorded_era) : 0;
}

bool Ledger::knows(std::string_view node) const {
    const std::optional<Node> found = find_node(job_, node);
    return found && knows(*found);
}

bool Ledger::knows(const Node& node) const {
    const std::optional<std::int64_t> common = node.rule.get(common_from);
    return (common && era() >= *common) ||
           (record_ && record_->contains(recorded_nodes, node.name));
}

bool Ledger::is_locked(const Node& node) const {
    return era() < node.rule.get(from_era) ||
           !std::ranges::all_of(
               node.rule.get(prerequisites),
               [&](const content::Reference& one) { return knows(one.name); });
}

State Ledger::state(const Node& node) const {
    if (knows(node)) return State::known;
    if (is_locked(node)) return State::locked;
    return awaits_prototype(node) ? State::studied : State::open;
}

std::int64_t Ledger::studied(const Node& node) const {
    const std::int64_t so_far = record_ ? record_->get(recorded_study, node.name).value_or(0) : 0;
    return std::min(so_far, node.rule.get(study_time));
}

bool Ledger::submitted(const Node& node) const {
    return record_ && record_->contains(recorded_prototypes, node.name);
}

bool Ledger::awaits_prototype(const Node& node) const {
    return node.rule.get(prototype) && !submitted(node) &&
           studied(node) == node.rule.get(study_time);
}

void Ledger::expect_unlocked(const Node& node, const std::vector<std::string>& promised) const {
    if (knows(node)) refuse("known", "your faction knows '", node.name, "' already");
    if (const std::int64_t needed = node.rule.get(from_era); era() < needed) {
        refuse("locked", "'", node.name, "' belongs to era ", needed);
    }
    for (const content::Reference& one : node.rule.get(prerequisites)) {
        if (knows(one.name) || std::ranges::find(promised, one.name) != promised.end()) continue;
        refuse("locked", "'", node.name, "' needs '", one.name, "' first");
    }
}

void Ledger::expect_unstudied(const Node& node) const {
    if (awaits_prototype(node)) refuse("studied", "'", node.name, "' lacks only its prototype");
}

void Ledger::add_study(const Node& node, std::int64_t ms, std::optional<Entity> by) {
    if (knows(node)) return;
    const std::int64_t lacking = node.rule.get(study_time) - studied(node);
    if (ms > 0) record().set(recorded_study, node.name, studied(node) + std::min(ms, lacking));
    if (ms >= lacking && !awaits_prototype(node)) complete(node, by);
}

void Ledger::add_prototype(const Node& node, Entity by) {
    record().insert(recorded_prototypes, node.name);
    add_study(node, 0, by);
}

void Ledger::complete(const Node& node, std::optional<Entity> by) {
    const Entity own = record();
    if (own.contains(recorded_nodes, node.name)) return;
    own.insert(recorded_nodes, node.name);
    own.erase(recorded_study, node.name);
    own.erase(recorded_prototypes, node.name);
    if (by) by->set(discovery, node.name);
    job_.raise(completed, faction_, node.name, by);
    set_era(std::max(era(), node.rule.get(opens_era)));
}

void Ledger::forget(std::optional<std::string_view> node) {
    if (!record_) return;
    const Entity own = *record_;
    if (node) {
        own.erase(recorded_nodes, std::string{*node});
        own.erase(recorded_study, std::string{*node});
        own.erase(recorded_prototypes, std::string{*node});
        return;
    }
    own.reset(recorded_nodes);
    own.reset(recorded_study);
    own.reset(recorded_prototypes);
    set_era(0);
    // Factions may come and go, as the teams of rounds do.
    if (!appointments().empty()) return;
    own.destroy();
    record_.reset();
}

void Ledger::set_era(std::int64_t number) {
    if (number < 0 || number > max_era) refuse("out_of_range", "eras go from 0 to ", max_era);
    if (number == era()) return;
    record().set(recorded_era, number);
    job_.raise(era_changed, faction_, number);
}

std::map<Entity, Role> Ledger::appointments() const {
    return record_ ? record_->get(recorded_roles) : std::map<Entity, Role>{};
}

std::optional<Role> Ledger::appointment(Entity member) const {
    return record_ ? record_->get(recorded_roles, member) : std::nullopt;
}

void Ledger::appoint(Entity member, std::optional<Role> role) {
    const std::optional<Role> was = appointment(member);
    if (role == was) return;
    if (!was && appointments().size() >= max_appointments) {
        refuse("too_many", "a faction has at most ", max_appointments, " appointments");
    }
    if (role) {
        record().set(recorded_roles, member, *role);
    } else {
        record().erase(recorded_roles, member);
    }
    job_.raise(appointed, faction_, member, role);
}

void provide_ledger(Module& module) {
    module.define(ledger_type);
    module.declare(ledger_type, recorded_faction, recorded_era, recorded_nodes, recorded_study,
                   recorded_prototypes, recorded_roles);
    module.declare(critters::type, discovery);
    module.declare(completed);
    module.declare(era_changed);
    module.declare(appointed);
    module.provide(grant, [](Job& job, std::string_view faction, std::string_view node) {
        Ledger{job, faction}.complete(expect_node(job, node), std::nullopt);
    });
    module.provide(set_era, [](Job& job, std::string_view faction, std::int64_t number) {
        Ledger{job, faction}.set_era(number);
    });
    module.provide(credit, credit_study);
    module.provide(reset, reset_progress);
}

}  // namespace strake::research
