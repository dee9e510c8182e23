#include "roles.hpp"

#include <strake/api/critters/standing.hpp>
#include <strake/api/maps/reach.hpp>

#include "parts.hpp"

namespace strake::research {
namespace {

Role role_in(const Job& job, const Ledger& ledger, Entity critter) {
    if (ledger.faction().empty()) return Role::none;
    return job.raise(authorising, critter,
                     ledger.appointment(critter).value_or(critter.get(default_role)));
}

Ledger ledger_of(const Job& job, Entity critter) {
    return {job, critter.expect(critters::type).get(critters::faction)};
}

void appoint_member(Job& job, Actor actor, Entity member, std::optional<Role> role) {
    Ledger ledger = authorise(job, actor, Role::leader);
    // One who has an appointment may be offline, so it is not touched.
    std::optional<Role> was = ledger.appointment(member);
    if (!was) {
        if (!maps::expect_noticed(actor, member).is(critters::type) ||
            member.get(critters::faction) != ledger.faction()) {
            refuse("not_member", "entity ", member.id(), " is not of your faction");
        }
        was = role_in(job, ledger, member);
    }
    if (was == Role::leader && member != actor) {
        refuse("forbidden", "a leader cannot be replaced, but may step down");
    }
    ledger.appoint(member, role);
}

void set_appointment(Job& job, Entity critter, std::optional<Role> role) {
    Ledger ledger = ledger_of(job, critter);
    if (ledger.faction().empty()) refuse("no_faction", "critter ", critter.id(), " has no faction");
    ledger.appoint(critter, role);
}

}  // namespace

Ledger authorise(const Job& job, Entity actor, Role needed) {
    Ledger ledger = ledger_of(job, critters::expect_able(actor));
    if (ledger.faction().empty()) refuse("no_faction", "only a faction's members do research");
    if (role_in(job, ledger, actor) < needed) {
        refuse("forbidden", "that takes a ", names_of(needed).at(static_cast<std::size_t>(needed)));
    }
    return ledger;
}

void provide_roles(Module& module) {
    module.declare(critters::type, default_role);
    module.declare(authorising);
    module.provide(role_of, [](Job& job, Entity critter) {
        return role_in(job, ledger_of(job, critter), critter);
    });
    module.provide(appoint, appoint_member);
    module.provide(set_role, set_appointment);
    module.on(critters::finish, [](Job& job, Entity critter) {
        ledger_of(job, critter).appoint(critter, std::nullopt);
    });
}

}  // namespace strake::research
