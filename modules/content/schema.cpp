#include "schema.hpp"

#include <algorithm>
#include <array>

#include <strake/codec.hpp>

namespace strake::content {
namespace {

std::string_view without_module(std::string_view key) {
    return key.substr(key.find('.') + 1);
}

bool is_near(std::string_view given, std::string_view known) {
    return !did_you_mean(given, std::array{std::string{known}}).empty();
}

}  // namespace

std::string_view module_of(std::string_view key) {
    const std::size_t dot = key.find('.');
    return key.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool Declared::applies_to(std::string_view entity_type) const {
    return entity_types.empty() ||
           std::ranges::find(entity_types, entity_type) != entity_types.end();
}

Schema::Schema(View described) {
    for (const View type : described["types"].items()) {
        entity_types_.emplace_back(type["name"].as_text());
    }
    for (const View property : described["properties"].items()) {
        Declared declared{decode<std::string>(property["type"]),
                          decode<std::string>(property["kind"]),
                          decode<std::optional<std::string>>(property["loader"]).value_or(""),
                          {}};
        for (const View type : property["entity_types"].items()) {
            declared.entity_types.emplace_back(type.as_text());
        }
        modules_.emplace(module_of(property["name"].as_text()));
        properties_.emplace(property["name"].as_text(), std::move(declared));
    }
}

const Declared* Schema::find(std::string_view property) const {
    const auto found = properties_.find(property);
    return found == properties_.end() ? nullptr : &found->second;
}

bool Schema::is_of_absent_module(std::string_view key) const {
    const std::string_view module = module_of(key);
    if (module.empty() || modules_.contains(module)) return false;
    return std::ranges::none_of(properties_, [&](const auto& known) {
        return without_module(known.first) == without_module(key) &&
               is_near(module, module_of(known.first));
    });
}

std::string Schema::suggest(std::string_view key) const {
    std::vector<std::string> names{"type", "inherits"};
    for (const auto& known : properties_) names.push_back(known.first);
    if (std::string hint = did_you_mean(key, names); !hint.empty()) return hint;
    const auto same = std::ranges::find(names, without_module(key), without_module);
    return same == names.end() ? "" : cat("; did you mean '", *same, "'?");
}

}  // namespace strake::content
