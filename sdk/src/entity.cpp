#include <strake/entity.hpp>

namespace strake {

void Entity::throw_detached() const {
    throw std::logic_error(cat("entity ", id_, " is used outside a job; use job.entity(id)"));
}

bool Entity::exists() const {
    bool found = false;
    check(job().api->exists(job_, id_, &found));
    return found;
}

strake_entity Entity::describe() const {
    strake_entity out{};
    out.size = sizeof out;
    check(job().api->describe(job_, id_, &out));
    return out;
}

Entity Entity::expect(const EntityType& wanted) const {
    if (!is(wanted)) {
        refuse("wrong_type", "entity ", id_, " is of type '", type(), "', not '", wanted.name, "'");
    }
    return *this;
}

std::optional<Entity> Entity::holder() const {
    const Id holder_id = describe().holder;
    if (holder_id == 0) return std::nullopt;
    return Entity{job_, holder_id};
}

std::vector<Entity> Entity::children_of(const Name* of) const {
    const Id* ids = nullptr;
    std::size_t count = 0;
    check(job().api->children(job_, id_, of, &ids, &count));
    return detail::handles(job_, {ids, count});
}

View Entity::element(const Name& property, View key) const {
    strake_value out{};
    check(job().api->get_element(job_, id_, &property, &key.raw(), &out));
    return out;
}

void Entity::set_element(const Name& property, View key, View value) const {
    check(job().api->set_element(job_, id_, &property, &key.raw(), &value.raw()));
}

std::span<const strake_own_value> Entity::values() const {
    const strake_own_value* first = nullptr;
    std::size_t count = 0;
    check(job().api->values(job_, id_, &first, &count));
    return {first, count};
}

void Entity::move_to(std::optional<Entity> new_holder, const Name& new_slot) const {
    check(job().api->move(job_, id_, new_holder ? new_holder->id() : 0, &new_slot));
}

void Entity::destroy() const {
    check(job().api->destroy(job_, id_));
}

void Entity::set_storage_root(bool root) const {
    check(job().api->set_storage_root(job_, id_, root));
}

void Entity::claim(std::string_view key) const {
    check(job().api->claim(job_, text_of(key), id_));
}

void* Entity::index_state(const Name& which) const {
    void* state = nullptr;
    check(job().api->index(job_, id_, &which, &state));
    return state;
}

std::vector<Entity> detail::handles(strake_job* job, std::span<const Id> ids) {
    std::vector<Entity> out;
    out.reserve(ids.size());
    for (const Id id : ids) out.emplace_back(job, id);
    return out;
}

}  // namespace strake
