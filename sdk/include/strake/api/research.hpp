// Research: what each faction has discovered, and the era that it has reached. The content keys are
// in research/rules.hpp.
//
// The module is optional, so ask `job.host().has(research::knows.name)` before a call. A faction is
// any value of `critters::faction`. A name that is no node is refused with `unknown_node`.
#pragma once

#include <tuple>

#include <strake/api/research/rules.hpp>

namespace strake::research {

inline constexpr Interface api{"research", 1};

// Asking.

inline constexpr Operation<bool(std::string_view, std::string_view)> knows{
    "research.knows", {{"faction", "node"}, "Whether a faction knows a node", Callers::viewers}};
/// Each faction has its own, from 0.
inline constexpr Operation<std::int64_t(std::optional<std::string_view>)> era{
    "research.era",
    {{"faction"}, "A faction's era, or the latest that any has reached", Callers::viewers}};
inline constexpr Operation<Role(Entity)> role_of{
    "research.role_of", {{"critter"}, "A critter's role in its faction", Callers::viewers}};

/// `locked` lacks a prerequisite or its era. `studied` lacks only its prototype.
enum class State : std::uint8_t { locked, open, studied, known };
constexpr std::array<std::string_view, 4> names_of(State /*tag*/) {
    return {"locked", "open", "studied", "known"};
}

struct Entry {
    std::string node{};
    std::string name{};
    State state = State::locked;
    std::int64_t studied_time = 0;
    std::int64_t study_time = 0;
    std::vector<content::Reference> prerequisites{};
    std::int64_t tier = 1;
    std::int64_t from_era = 0;
    std::int64_t opens_era = 0;
    std::optional<content::Reference> prototype{};
    bool submitted = false;
    static constexpr auto fields = std::tuple{Field{"node", &Entry::node},
                                              Field{"name", &Entry::name},
                                              Field{"state", &Entry::state},
                                              Field{"studied_time", &Entry::studied_time},
                                              Field{"study_time", &Entry::study_time},
                                              Field{"requires", &Entry::prerequisites},
                                              Field{"tier", &Entry::tier},
                                              Field{"from_era", &Entry::from_era},
                                              Field{"opens_era", &Entry::opens_era},
                                              Field{"prototype", &Entry::prototype},
                                              Field{"submitted", &Entry::submitted}};
};

inline constexpr std::size_t max_listed = 128;
inline constexpr std::size_t max_appointments = 256;

struct Tree {
    std::string faction{};
    std::int64_t era = 0;
    /// The asker's own; absent in `status`.
    std::optional<Role> role{};
    std::map<Entity, Role> appointed{};
    /// Up to `max_listed`, in byte order.
    std::vector<Entry> nodes{};
    /// If there are more, pass this as `after`.
    std::optional<std::string> next{};
    static constexpr auto fields =
        std::tuple{Field{"faction", &Tree::faction}, Field{"era", &Tree::era},
                   Field{"role", &Tree::role},       Field{"appointed", &Tree::appointed},
                   Field{"nodes", &Tree::nodes},     Field{"next", &Tree::next}};
};

inline constexpr Operation<Tree(Actor, std::optional<std::string_view>)> tree{
    "research.tree", {{"actor", "after"}, "Your faction's nodes and progress", Callers::players}};
inline constexpr Operation<Tree(std::string_view, std::optional<std::string_view>)> status{
    "research.status", {{"faction", "after"}, "A faction's nodes and progress", Callers::viewers}};
inline constexpr Operation<std::map<std::string, std::int64_t>()> factions{
    "research.factions",
    {{}, "The factions that have a record, with their eras", Callers::viewers}};

// Playing. These refuse with `unable`, `no_faction` or `forbidden`, and those that name a
// bench also with `unseen`, `too_far`, `not_bench` or `foreign_bench`.

inline constexpr Operation<std::vector<std::string>(Actor, Entity)> queue{
    "research.queue", {{"actor", "bench"}, "The nodes that wait at a bench", Callers::players}};
/// Its prerequisites are known or queued there. Refuses with `known`, `studied`, `locked`,
/// `low_tier`, `queued` or `queue_full`.
inline constexpr Operation<void(Actor, Entity, std::string_view)> enqueue{
    "research.enqueue",
    {{"actor", "bench", "node"}, "Add a node to a bench's queue", Callers::players}};
/// Its progress is kept. Refuses with `not_queued`.
inline constexpr Operation<void(Actor, Entity, std::string_view)> dequeue{
    "research.dequeue",
    {{"actor", "bench", "node"}, "Take a node out of a bench's queue", Callers::players}};
/// Pays for the next tier, and returns it. Refuses with `top_tier` or `not_enough`.
inline constexpr Operation<std::int64_t(Actor, Entity)> upgrade{
    "research.upgrade", {{"actor", "bench"}, "Pay to raise a bench's tier", Callers::players}};

struct Work {
    Entity bench{0};
    std::string node{};
    std::int64_t studied_time = 0;
    std::int64_t study_time = 0;
    static constexpr auto fields = std::tuple{
        Field{"bench", &Work::bench}, Field{"node", &Work::node},
        Field{"studied_time", &Work::studied_time}, Field{"study_time", &Work::study_time}};
};

/// Of a critter, while it is at work.
inline constexpr Property<std::optional<Work>> work{
    "research.work", Audience::owner, Storage::durable, {}, content::forbidden};
/// Of a critter: the last node that it completed, for its client to announce.
inline constexpr Property<std::string> discovery{
    "research.discovery", Audience::owner, Storage::none, {}, content::forbidden};

/// The actor works through the bench's queue for as long as it could begin anew. With `node`, that
/// is queued first unless it is already. Refuses with `busy` or `nothing_to_study`.
inline constexpr Operation<void(Actor, Entity, std::optional<std::string_view>)> study{
    "research.study", {{"actor", "bench", "node"}, "Set to work at a bench", Callers::players}};
inline constexpr Operation<void(Actor)> stop{"research.stop",
                                             {{"actor"}, "Stop studying", Callers::players}};
/// Before, during or after the study. It takes one item that the actor holds directly. Refuses with
/// `known`, `locked`, `low_tier`, `no_prototype`, `submitted` or `not_enough`.
inline constexpr Operation<void(Actor, Entity, std::string_view)> submit{
    "research.submit",
    {{"actor", "bench", "node"}, "Hand in a node's prototype", Callers::players}};

/// Uses up one. Refuses with `not_yours`, `not_writing`, `known`, `locked` or, for notes,
/// `studied`.
inline constexpr Operation<void(Actor, Entity)> read{
    "research.read", {{"actor", "item"}, "Read a book or notes that you carry", Callers::players}};
/// Uses up one blank, and returns the writing. Refuses with `not_yours`, `not_blank`, `not_known`
/// or `low_tier`.
inline constexpr Operation<Entity(Actor, Entity, std::string_view, Entity)> write{
    "research.write",
    {{"actor", "bench", "node", "blank"}, "Write down a node that you know", Callers::players}};

/// The member is in sight, or has an appointment already. Without `role` it has its default again.
/// Refuses with `not_member`, `too_many` or, for another leader, `forbidden`.
inline constexpr Operation<void(Actor, Entity, std::optional<Role>)> appoint{
    "research.appoint",
    {{"actor", "member", "role"}, "Give a member of your faction a role", Callers::players}};

// For the console and for scripts. They ask for no role, bench or prerequisite.

inline constexpr Operation<void(std::string_view, std::string_view)> grant{
    "research.grant", {{"faction", "node"}, "Complete a node for a faction"}};
inline constexpr Operation<void(std::string_view, std::string_view, std::int64_t)> credit{
    "research.credit", {{"faction", "node", "time"}, "Add study to a faction's node"}};
/// One node leaves the era as it is. Appointments stay in either case.
inline constexpr Operation<void(std::string_view, std::optional<std::string_view>)> reset{
    "research.reset", {{"faction", "node"}, "Make a faction forget a node, or all and its era"}};
inline constexpr Operation<void(std::string_view, std::int64_t)> set_era{
    "research.set_era", {{"faction", "era"}, "Put a faction in an era"}};
inline constexpr Operation<void(Entity, std::optional<Role>)> set_role{
    "research.set_role", {{"critter", "role"}, "Appoint a critter, or end its appointment"}};

// Events.

inline constexpr Check<Role(Entity, Role)> authorising{
    "research.authorising", {{"critter", "role"}, "Adjusts a critter's role in its faction"}};
inline constexpr Check<void(Entity, Entity, std::string_view)> may_enqueue{
    "research.may_enqueue", {{"actor", "bench", "node"}, "Whether a node may be queued"}};
inline constexpr Check<void(Entity, Entity, std::string_view)> may_submit{
    "research.may_submit", {{"actor", "bench", "node"}, "Whether a prototype may be handed in"}};
inline constexpr Check<void(Entity, Entity)> may_upgrade{
    "research.may_upgrade", {{"actor", "bench"}, "Whether a bench may be upgraded"}};
/// For each period of work. A veto ends the work.
inline constexpr Check<std::int64_t(Entity, Entity, std::string_view, std::int64_t)> studying{
    "research.studying",
    {{"critter", "bench", "node", "time"}, "Adjusts the study that a period of work adds"}};
inline constexpr Check<void(Entity, Entity, std::string_view)> may_read{
    "research.may_read", {{"actor", "item", "node"}, "Whether a book or notes may be read"}};
inline constexpr Check<void(Entity, Entity, std::string_view, Entity)> may_write{
    "research.may_write",
    {{"actor", "bench", "node", "blank"}, "Whether a node may be written down"}};

/// Not for what an era makes common.
inline constexpr Notice<std::string_view, std::string_view, std::optional<Entity>> completed{
    "research.completed", {{"faction", "node", "by"}, "A faction has completed a node"}};
inline constexpr Notice<std::string_view, std::int64_t> era_changed{
    "research.era_changed", {{"faction", "era"}, "A faction is in another era"}};
/// `why` is `stopped`, `fault`, or the code with which `study` would now be refused.
inline constexpr Notice<Entity, std::string_view> stopped{
    "research.stopped", {{"critter", "why"}, "A critter is no longer at work"}};
inline constexpr Notice<Entity, std::int64_t> upgraded{
    "research.upgraded", {{"bench", "tier"}, "A bench has been upgraded"}};
/// The member may be offline.
inline constexpr Notice<std::string_view, Entity, std::optional<Role>> appointed{
    "research.appointed", {{"faction", "member", "role"}, "An appointment was made or ended"}};

}  // namespace strake::research
