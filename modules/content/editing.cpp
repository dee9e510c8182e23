// Checks values that did not pass through the content reader: an admin's, and those of a module
// that was loaded after content.
#include <strake/api/content/custom.hpp>
#include <strake/module.hpp>

#include "catalog.hpp"

namespace strake::content {
namespace {

/// For a value that fits its type.
void check_references(const Catalog& catalog, const Job& job, const ValueType& type, View value) {
    using Form = ValueType::Form;
    if (value.is_nil()) return;
    if (type.form == Form::entity) {
        job.entity(decode<Id>(value)).describe();
    } else if (type.form == Form::prototype && !catalog.prototypes.contains(value.as_text())) {
        std::vector<std::string> known;
        known.reserve(catalog.prototypes.size());
        for (const auto& entry : catalog.prototypes) known.push_back(entry.first);
        refuse("unknown_prototype", "no prototype '", printable(value.as_text()), "'",
               did_you_mean(value.as_text(), known));
    } else if (type.form == Form::list) {
        for (const View item : value.items()) check_references(catalog, job, type.parts[0], item);
    } else if (type.form == Form::map) {
        for (const auto [key, item] : value.entries()) {
            check_references(catalog, job, type.parts[0], key);
            check_references(catalog, job, type.parts[1], item);
        }
    } else if (type.form == Form::structure) {
        for (std::size_t field = 0; field < type.names.size(); ++field) {
            check_references(catalog, job, type.parts[field], value[type.names[field]]);
        }
    }
}

void check_outside_value(const Catalog& catalog, const Job& job, const PropertyInfo& property,
                         View value) {
    if (!property.loader.empty()) {
        refuse("forbidden", "'", property.name, "' is ",
               property.loader == forbidden ? "set only by its module" : "read from a file");
    }
    check_value(property, value);
    check_references(catalog, job, parse_type(property.type), value);
}

std::optional<PropertyInfo> find_declaration(const Job& job, std::string_view key) {
    try {
        return job.declaration(key);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

/// One warning a key.
void review_unchecked(const Catalog& catalog, const Job& job) {
    for (const auto& [key, values] : catalog.unchecked) {
        const std::optional<PropertyInfo> property = find_declaration(job, key);
        if (!property) continue;
        for (const Unchecked& kept : values) {
            try {
                check_outside_value(catalog, job, *property, kept.value);
            } catch (const Refusal& cause) {
                job.host().warn(kept.place, ": ", cause.what(),
                                "; its module came later, so run 'modules.reload content'");
                break;
            }
        }
    }
}

}  // namespace

void provide_editing(Module& module, const Catalog& catalog) {
    module.provide(
        set, [&](Job& job, Entity entity, std::string_view property, std::optional<View> given) {
            const View value = given.value_or(View{});
            check_outside_value(catalog, job, job.declaration(property), value);
            entity.set(Name{property}, value);
        });
    module.provide(get, [](Job& job, Entity entity, std::string_view property) {
        return entity.get(Name{job.declaration(property).name});
    });
    module.on(schema_changed, [&](Job& job) { review_unchecked(catalog, job); });
}

}  // namespace strake::content
