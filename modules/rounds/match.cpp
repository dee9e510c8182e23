#include "match.hpp"

#include <strake/api/maps.hpp>
#include <strake/api/maps/instances.hpp>

#include "parts.hpp"

namespace strake::rounds {
namespace {

constexpr EntityType roster_type{"rounds.roster"};
constexpr std::string_view roster_key = "rounds.roster";
constexpr MapProperty<Entity, Member> enrolled{
    "rounds.members", Audience::server, Storage::durable, {}, content::forbidden};

/// A check of content does not know how large a map is.
void warn_of_stray_cells(const Job& job, Entity map) {
    const maps::Info size = job.call(maps::info, map);
    const auto look = [&](const Name& key, Cell at) {
        if (at.x >= 0 && at.y >= 0 && at.x < size.width && at.y < size.height) return;
        job.host().warn("'", map.proto(), "' has [", at.x, ", ", at.y, "] in '", key,
                        "', which is outside its ", size.width, " by ", size.height, " cells");
    };
    for (const auto& [team, cells] : map.get(spawns)) {
        for (const Cell at : cells) look(spawns.name, at);
    }
    if (const std::optional<Cell> at = map.get(goal)) look(goal.name, *at);
}

}  // namespace

bool is_persistent(const Job& job, const Settings& settings) {
    return settings.mode.empty() || job.prototype(mode_type, settings.mode).get(persistent);
}

std::optional<Entity> find_roster(const Job& job) {
    return job.lookup(roster_key);
}

void make_roster(const Job& job) {
    const Entity made = job.create(roster_type);
    made.set_storage_root();
    made.claim(roster_key);
}

Members members_of(Entity roster) {
    return roster.get(enrolled);
}

std::optional<Match> Match::find(Job& job, const Settings& settings) {
    const std::optional<Entity> roster =
        is_persistent(job, settings) ? std::nullopt : find_roster(job);
    if (!roster) return std::nullopt;
    return Match{job, job.prototype(mode_type, settings.mode), *roster};
}

Match Match::expect(Job& job, const Settings& settings) {
    const std::optional<Match> found = find(job, settings);
    if (!found) refuse("persistent", "this world has one round, which never finishes");
    return *found;
}

Round Match::round() const {
    return job_->world().get(current).value_or(Round{});
}

void Match::save(const Round& changed) const {
    job_->world().set(current, changed);
}

Millis Match::clock() const {
    return round().paused_at.value_or(job_->now());
}

void Match::enter(Phase phase, std::optional<Millis> length) const {
    Round next = round();
    next.phase = phase;
    next.ends_at = length ? std::optional{clock() + *length} : std::nullopt;
    save(next);
    job_->raise(phase_changed, phase, next.number);
    nudge();
}

std::optional<Entity> Match::arena() const {
    const std::optional<Entity> made = round().arena;
    return made && made->exists() ? made : std::nullopt;
}

void Match::nudge() const {
    job_->schedule({}, tick, roster_);
}

std::optional<Member> Match::member(Entity critter) const {
    return roster_.get(enrolled, critter);
}

void Match::save(Entity critter, const Member& changed) const {
    roster_.set(enrolled, critter, changed);
}

void Match::strike(Entity critter) const {
    roster_.erase(enrolled, critter);
}

std::map<std::string, std::int64_t> Match::tally() const {
    std::map<std::string, std::int64_t> votes;
    for (const content::Reference& one : rule(arenas)) votes[one.name] = 0;
    for (const auto& [critter, voter] : members()) {
        // Content may have dropped an arena since the vote was cast.
        if (voter.ready && voter.vote && votes.contains(*voter.vote)) ++votes[*voter.vote];
    }
    return votes;
}

Entity make_arena(const Job& job, std::string_view proto) {
    const Entity made = content::has_prototype(job, maps::type, proto)
                            ? job.call(maps::create, proto)
                            : job.call(maps::create_location, proto);
    made.set_storage_root();
    for (const Entity map : maps_of(made)) warn_of_stray_cells(job, map);
    return made;
}

std::vector<Entity> maps_of(Entity arena) {
    return arena.is(maps::type) ? std::vector{arena} : arena.children(maps::type);
}

void provide_match(Module& module) {
    module.define(roster_type);
    module.declare(roster_type, enrolled);
    module.declare(current, scores, holding);
    module.declare(phase_changed);
    module.declare(setting_up);
}

}  // namespace strake::rounds
