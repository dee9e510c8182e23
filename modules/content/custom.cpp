// Entities of the types that content defines.
#include <algorithm>

#include <strake/api/content/custom.hpp>
#include <strake/module.hpp>

#include "catalog.hpp"

namespace strake::content {
namespace {

using MaybeHolder = std::optional<Entity>;

constexpr int max_custom_depth = 32;

const CustomType* custom_type_of(const Catalog& catalog, Entity entity) {
    const auto found = catalog.types.find(entity.type().view());
    return found != catalog.types.end() ? &found->second : nullptr;
}

Entity expect_custom(const Catalog& catalog, Entity entity) {
    if (custom_type_of(catalog, entity) != nullptr) return entity;
    refuse("wrong_type", "entity ", entity.id(), " is of type '", entity.type(),
           "', which is no custom type");
}

void check_held_by(const CustomType& type, std::string_view name, MaybeHolder holder) {
    const std::vector<std::string>& allowed = type.held_by;
    if (allowed.empty() || !holder) return;
    if (std::ranges::find(allowed, holder->type().view()) != allowed.end()) return;
    refuse("bad_holder", "a ", name, " is held by ", join(allowed, " or "), ", not by ",
           holder->type());
}

/// How many more levels of custom entities fit within `holder`.
int levels_left(const Catalog& catalog, MaybeHolder holder) {
    int left = max_custom_depth;
    for (; left > 0 && holder && custom_type_of(catalog, *holder) != nullptr; --left) {
        holder = holder->holder();
    }
    return left;
}

/// Refuses unless `entity` with the custom entities within it, or else a new one, has so few
/// levels.
void check_levels(const Catalog& catalog, std::optional<Entity> entity, int left) {
    if (left == 0) {
        refuse("too_deep", "custom entities would be nested more than ", max_custom_depth, " deep");
    }
    if (!entity) return;
    for (const Entity held : entity->children()) {
        if (custom_type_of(catalog, held) != nullptr) check_levels(catalog, held, left - 1);
    }
}

const std::string& type_of_custom_prototype(const Catalog& catalog, std::string_view proto) {
    const auto found = catalog.prototypes.find(proto);
    if (found != catalog.prototypes.end() && catalog.types.contains(found->second)) {
        return found->second;
    }
    std::vector<std::string> known;
    for (const auto& [name, type] : catalog.prototypes) {
        if (catalog.types.contains(type)) known.push_back(name);
    }
    refuse("unknown_prototype", "no prototype '", printable(proto.substr(0, max_name_bytes)),
           "' of a custom type", did_you_mean(proto, known));
}

Entity create_custom(const Catalog& catalog, Job& job, std::string_view proto, Entity holder) {
    const std::string& type = type_of_custom_prototype(catalog, proto);
    check_held_by(catalog.types.at(type), type, holder);
    check_levels(catalog, std::nullopt, levels_left(catalog, holder));
    const Entity entity = job.create({type}, proto, holder);
    job.raise(init, entity);
    if (!entity.exists()) refuse("destroyed", "the new ", type, " was destroyed at once");
    return entity;
}

std::vector<Entity> list_custom(const Catalog& catalog, Entity holder,
                                std::optional<std::string_view> type) {
    if (!type) {
        std::vector<Entity> held = holder.children();
        std::erase_if(held, [&](Entity each) { return custom_type_of(catalog, each) == nullptr; });
        return held;
    }
    if (catalog.types.contains(*type)) return holder.children({*type});
    std::vector<std::string> known;
    known.reserve(catalog.types.size());
    for (const auto& entry : catalog.types) known.push_back(entry.first);
    refuse("unknown_type", "no custom type '", printable(*type), "'", did_you_mean(*type, known));
}

}  // namespace

void provide_custom_entities(Module& module, const Catalog& catalog) {
    module.declare(audience);
    module.declare(init);
    module.declare(finish);
    module.provide(create, [&](Job& job, std::string_view proto, MaybeHolder holder) {
        return create_custom(catalog, job, proto, holder.value_or(job.world()));
    });
    module.provide(list, [&](Job& job, MaybeHolder holder, std::optional<std::string_view> type) {
        return list_custom(catalog, holder.value_or(job.world()), type);
    });
    module.provide(move, [&](Job& job, Entity entity, MaybeHolder holder) {
        expect_custom(catalog, entity).move_to(holder.value_or(job.world()));
    });
    module.provide(destroy,
                   [&](Job& /*job*/, Entity entity) { expect_custom(catalog, entity).destroy(); });
    // These hear of every entity, which a game without custom types need not pay for.
    if (catalog.types.empty()) return;
    module.on(entities::moving, [&](Job& /*job*/, Entity entity, MaybeHolder holder) {
        if (const CustomType* type = custom_type_of(catalog, entity)) {
            check_held_by(*type, entity.type().view(), holder);
            const int left = levels_left(catalog, holder);
            if (left < max_custom_depth) check_levels(catalog, entity, left);
        }
    });
    module.on(entities::finish, [&](Job& job, Entity entity) {
        if (custom_type_of(catalog, entity) != nullptr) job.raise(finish, entity);
    });
}

}  // namespace strake::content
