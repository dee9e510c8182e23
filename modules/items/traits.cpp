#include "traits.hpp"

#include <algorithm>

#include <strake/api/items.hpp>

namespace strake::items {
namespace {

bool is_trait(const Job& job, const Name& name) {
    if (name == stack.name) return false;
    return !name.view().starts_with("maps.") || job.declaration(name).loader != content::forbidden;
}

/// Whether each of the item's traits equals `other(name)`.
template <class Other>
bool traits_match(const Job& job, Entity item, Other other) {
    return std::ranges::all_of(item.values(), [&](const strake_own_value& value) {
        const Name name{*value.property};
        return View{value.value} == other(name) || !is_trait(job, name);
    });
}

}  // namespace

bool are_alike(const Job& job, Entity a, Entity b) {
    return a.proto() == b.proto() &&
           traits_match(job, a, [&](const Name& name) { return b.get(name); }) &&
           traits_match(job, b, [&](const Name& name) { return a.get(name); });
}

bool is_as_new(const Job& job, Entity item) {
    const Prototype prototype = job.prototype(type, item.proto());
    return traits_match(job, item,
                        [&](const Name& name) { return prototype.get(Property<View>{name}); });
}

void copy_traits(const Job& job, Entity from, Entity to) {
    const auto copy = [&](const Name& name) {
        if (from.get(name) != to.get(name) && is_trait(job, name)) to.set(name, from.get(name));
    };
    for (const strake_own_value& value : from.values()) copy(Name{*value.property});
    // An inherited map that has been emptied is not among the values of `from`.
    for (const strake_own_value& value : to.values()) copy(Name{*value.property});
}

}  // namespace strake::items
