#include "recipients.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>

namespace strake::replication {
namespace {

constexpr Name world_type{"world"};

Recipients all_in(Entity scope) {
    if (scope.id() == STRAKE_WORLD_ID) return {.everyone = true};
    return {.onlookers = scope.get(viewers.name)};
}

/// For an entity that a scope holds directly.
Recipients onlookers_of(Entity entity, const Name& type, Entity scope, const Name& scope_type) {
    if (const auto audience = custom_audience(entity, type)) {
        return audience == Audience::server ? Recipients{} : all_in(scope);
    }
    if (scope_type == maps::type.name) return {.onlookers = entity.get(maps::seen_by.name)};
    if (scope_type == critters::group.name && type == critters::type.name) return all_in(scope);
    return {};
}

Id id_if_viewpoint(Entity entity) {
    return entity.get(players::connection.name).is_nil() ? 0 : entity.id();
}

Recipients climb(const Job& job, Entity entity, strake_entity about) {
    Audience reach = Audience::public_;
    while (about.holder != 0) {
        const Name type{*about.type};
        const Entity holder = job.entity(about.holder);
        const strake_entity above = holder.describe();
        if (const Name holder_type{*above.type}; is_scope(holder_type)) {
            Recipients found;
            if (reach == Audience::public_) found = onlookers_of(entity, type, holder, holder_type);
            found.owner = id_if_viewpoint(entity);
            return found;
        }
        reach = std::min(reach, audience_within(entity, type, holder, Name{*about.slot}.view()));
        if (reach == Audience::server) break;
        entity = holder;
        about = above;
    }
    return {.owner = id_if_viewpoint(entity)};
}

}  // namespace

bool is_scope(const Name& type) {
    return type == maps::type.name || type == critters::group.name ||
           type == maps::location_type.name || type == world_type;
}

std::optional<Audience> custom_audience(Entity entity, const Name& type) {
    if (type == critters::type.name || type == items::type.name) return std::nullopt;
    return entity.get(content::audience);
}

Audience audience_within(Entity entity, const Name& type, Entity holder, std::string_view slot) {
    const auto audience =
        type == items::type.name ? Audience::owner : custom_audience(entity, type);
    if (audience != Audience::owner || slot.empty()) return audience.value_or(Audience::server);
    const View of_slot = holder.element(items::slots.name, slot);
    return of_slot.is_nil() ? Audience::owner : decode<Audience>(of_slot);
}

std::span<Id> Recipients::list(const Job& job) const {
    Id* const ids = job.scratch().array<Id>(onlookers.size() + 1);
    Id* end = ids;
    for (const auto entry : onlookers.entries()) *end++ = static_cast<Id>(entry.first.as_int());
    // In order, so that the lists of a crowd are equal and networking can join what they are sent.
    Id* const place = std::lower_bound(ids, end, owner);
    if (owner != 0 && (place == end || *place != owner)) {
        std::copy_backward(place, end, end + 1);
        *place = owner;
        ++end;
    }
    return {ids, end};
}

Recipients recipients_of(const Job& job, Entity entity) {
    const strake_entity about = entity.describe();
    return is_scope(Name{*about.type}) ? all_in(entity) : climb(job, entity, about);
}

Recipients recipients_at(const Job& job, Entity entity, Entity holder, std::string_view slot) {
    const Name slot_name{slot};
    strake_entity about = entity.describe();
    about.holder = holder.id();
    about.slot = &slot_name;
    return climb(job, entity, about);
}

}  // namespace strake::replication
