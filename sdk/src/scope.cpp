// The system's entity keeps a roster for each holder that is awake. A job under the holder's lock
// renews it once a pass, so the system itself never waits for that lock.
#include <algorithm>

#include <strake/api/content.hpp>
#include <strake/scope.hpp>

#include "system_driver.hpp"

namespace strake {
namespace {

using Roster = std::vector<Id>;

/// By holder, each in ascending order.
constexpr MapProperty<Id, Roster> rosters{.name = "system.rosters", .loader = content::forbidden};
/// Holders that have been asked for their roster and have not answered yet.
constexpr SetProperty<Id> mustering{.name = "system.mustering", .loader = content::forbidden};
/// Where the pass has got to.
constexpr Property<Id> last_holder{.name = "system.last_holder", .loader = content::forbidden};
constexpr Property<Id> last_member{.name = "system.last_member", .loader = content::forbidden};

constexpr std::size_t holders_per_page = 256;

/// The index of the first item, of every `stride`, that is at least `id`.
std::size_t first_from(const strake_value* items, std::size_t count, std::size_t stride, Id id) {
    std::size_t low = 0;
    for (std::size_t high = count; low < high;) {
        const std::size_t middle = low + ((high - low) / 2);
        if (static_cast<Id>(items[middle * stride].as.integer) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

class Rosters {
public:
    Rosters(const Scope& scope, const System& system, const EntityType& type)
        : name_(system.name.view()),
          survey_name_(name_ + ".survey"),
          muster_name_(name_ + ".muster"),
          enrol_name_(name_ + ".enrol"),
          holder_type_(scope.type.name.view()),
          awake_name_(scope.awake.name.view()),
          member_type_(type.name.view()),
          priority_(system.priority) {}

    /// (after)
    Operation<void(Id)> survey() const { return {survey_name_}; }
    /// Takes an id, since it must answer for a holder that has gone too.
    Operation<void(Id)> muster() const { return {muster_name_}; }
    /// (holder, roster); without a roster, the holder sleeps.
    Operation<void(Id, std::optional<Roster>)> enrol() const { return {enrol_name_}; }

    /// Finds the holders that are awake, for code that may not have heard of them.
    void survey_page(Job& job, Id after) const {
        const std::vector<Entity> page = job.list({holder_type_}, after, holders_per_page);
        for (const Entity holder : page) ask(job, holder.id());
        if (page.size() == holders_per_page) {
            job.post({.priority = priority_}, survey(), page.back().id());
        }
    }

    void ask(Job& job, Id holder) const { job.post({.priority = priority_}, muster(), holder); }

    void answer(Job& job, Id id) const {
        std::optional<Roster> roster;
        const std::optional<Entity> holder = job.find(id);
        if (holder && holder->get(Property<bool>{awake_name_})) {
            const std::vector<Entity> members = holder->children({member_type_});
            roster.emplace(members.size());
            std::ranges::transform(members, roster->begin(), &Entity::id);
            std::ranges::sort(*roster);
        }
        // The lane keeps "asleep" from overtaking a later "awake".
        job.post({.lane = Name::hash_of(enrol_name_)}, enrol(), id, roster);
    }

    void note(Job& job, Id holder, const std::optional<Roster>& roster) const {
        const Entity self = detail::system_entity(job, name_);
        self.erase(mustering, holder);
        if (roster) {
            self.set(rosters, holder, *roster);
        } else {
            self.erase(rosters, holder);
        }
    }

    detail::Slice next(Job& job, Entity self, bool first, std::size_t limit) const {
        Id holder = first ? 0 : self.get(last_holder);
        Id member = first ? 0 : self.get(last_member);
        const View all = self.get(rosters.name);
        const strake_value* entries = all.size() > 0 ? all.raw().as.items : nullptr;
        detail::Slice slice;
        // Holders count too, so that a run of empty ones makes no long job.
        std::size_t room = limit;
        for (std::size_t at = first_from(entries, all.size(), 2, holder); at < all.size(); ++at) {
            slice.more = room == 0;
            if (slice.more) break;
            const auto id = static_cast<Id>(entries[2 * at].as.integer);
            if (std::exchange(holder, id) != id) member = 0;
            const View roster{entries[(2 * at) + 1]};
            const std::size_t start =
                first_from(roster.raw().as.items, roster.size(), 1, member + 1);
            const std::size_t end = std::min(roster.size(), start + room);
            for (std::size_t index = start; index < end; ++index) {
                member = static_cast<Id>(roster.at(index).as_int());
                slice.visits.push_back({job.entity(member), lane_of(holder)});
            }
            room -= std::max<std::size_t>(end - start, 1);
            slice.more = end < roster.size();
            if (slice.more) break;
            renew(job, self, holder);
            ++holder;
            member = 0;
        }
        self.set(last_holder, holder);
        self.set(last_member, member);
        return slice;
    }

private:
    /// One holder's members share its lock. Workers that took them up side by side would only queue
    /// there, in front of players.
    std::uint64_t lane_of(Id holder) const { return Name::hash_of(name_) + holder; }

    void renew(Job& job, Entity self, Id holder) const {
        if (self.contains(mustering, holder)) return;
        self.insert(mustering, holder);
        ask(job, holder);
    }

    std::string name_;
    std::string survey_name_;
    std::string muster_name_;
    std::string enrol_name_;
    std::string holder_type_;
    std::string awake_name_;
    std::string member_type_;
    Priority priority_;
};

}  // namespace

void run_within(Module& module, const Scope& scope, const System& system, const EntityType& type,
                std::function<void(Job&, Entity)> body) {
    const Rosters* lists = &module.keep<Rosters>(scope, system, type);
    detail::drive_system(module, system, std::bind_front(&Rosters::next, lists), std::move(body));
    module.declare(detail::system_type, rosters, mustering, last_holder, last_member);
    module.provide(lists->survey(), std::bind_front(&Rosters::survey_page, lists));
    module.provide(lists->muster(), std::bind_front(&Rosters::answer, lists));
    module.provide(lists->enrol(), std::bind_front(&Rosters::note, lists));
    module.on(scope.woke, [lists](Job& job, Entity holder) { lists->ask(job, holder.id()); });
    // A prototype may have come to say that its holders are awake.
    module.on(schema_changed, [lists](Job& job) { lists->survey_page(job, 0); });
    module.on_activate([lists](Task& task) { task.call(lists->survey(), Id{0}); });
}

}  // namespace strake
