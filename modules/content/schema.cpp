#include "schema.hpp"

#include <algorithm>
#include <array>

#include <strake/text_file.hpp>

namespace strake::content {
namespace {

std::string_view without_prefix(std::string_view key) {
    return key.substr(key.find('.') + 1);
}

bool is_near(std::string_view given, std::string_view known) {
    return !did_you_mean(lower_case(given), std::array{lower_case(known)}).empty();
}

/// Whether both the prefix and the rest are near.
bool is_slip_for(std::string_view given, std::string_view known) {
    return is_near(prefix_of(given), prefix_of(known)) &&
           is_near(without_prefix(given), without_prefix(known));
}

std::vector<std::string> names_in(View list) {
    return decode<std::vector<std::string>>(list);
}

Declared declared_from(View property) {
    Declared declared{{},
                      Kind::nil,
                      {},
                      std::string{property["loader"].as_text()},
                      names_in(property["entity_types"])};
    try {
        declared.type = parse_type(property["type"].as_text());
    } catch (const Refusal&) {
        declared.type.form = ValueType::Form::opaque;
    }
    for (auto kind = static_cast<int>(Kind::nil); kind <= static_cast<int>(Kind::map); ++kind) {
        if (property["kind"] == name_of(static_cast<Kind>(kind)))
            declared.kind = static_cast<Kind>(kind);
    }
    if (!property["clash"].is_nil()) declared.clash = property["clash"].as_text();
    if (!property["low"].is_nil()) declared.bounds.low = property["low"].as_real();
    if (!property["high"].is_nil()) declared.bounds.high = property["high"].as_real();
    return declared;
}

}  // namespace

std::string_view prefix_of(std::string_view key) {
    const std::size_t dot = key.find('.');
    return key.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool Declared::applies_to(std::string_view entity_type) const {
    return entity_types.empty() ||
           std::ranges::find(entity_types, entity_type) != entity_types.end();
}

Schema::Schema(View described)
    : modules_(names_in(described["modules"])), prefixes_(modules_.begin(), modules_.end()) {
    for (const View task : described["tasks"].items()) tasks_.emplace_back(task["name"].as_text());
    for (const View type : described["types"].items()) {
        if (type["modules"].size() == 0) continue;
        definers_.emplace(entity_types_.emplace_back(type["name"].as_text()),
                          names_in(type["modules"]));
    }
    for (const View property : described["properties"].items()) {
        if (property["modules"].size() == 0) continue;
        const std::string& name = keys_.emplace_back(property["name"].as_text());
        properties_.emplace(name, declared_from(property));
        if (property["modules"].at(0) == this_module) prefixes_.emplace(prefix_of(name));
    }
}

std::vector<std::string> Schema::definers(std::string_view type) const {
    const auto found = definers_.find(type);
    return found == definers_.end() ? std::vector<std::string>{} : found->second;
}

std::vector<std::string> Schema::tasks_ending(std::string_view suffix) const {
    std::vector<std::string> found = tasks_;
    std::erase_if(found,
                  [&](const std::string& name) { return name != cat(prefix_of(name), suffix); });
    return found;
}

const Declared* Schema::find(std::string_view property) const {
    const auto found = properties_.find(property);
    return found == properties_.end() ? nullptr : &found->second;
}

bool Schema::is_of_absent_module(std::string_view name) const {
    const std::string_view prefix = prefix_of(name);
    if (prefix.empty() || prefixes_.contains(prefix)) return false;
    return std::ranges::none_of(keys_,
                                [&](const std::string& known) { return is_slip_for(name, known); });
}

std::string Schema::suggest(std::string_view key) const {
    if (std::string hint = did_you_mean(key, keys_); !hint.empty()) return hint;
    const auto of_module = std::ranges::find(keys_, key, prefix_of);
    if (!key.empty() && of_module != keys_.end()) {
        return cat("; keys are not nested, so write each in full, such as '", *of_module, "'");
    }
    auto same = std::ranges::find(keys_, without_prefix(key), without_prefix);
    if (same == keys_.end()) {
        same = std::ranges::find_if(
            keys_, [&](const std::string& known) { return is_slip_for(key, known); });
    }
    return same == keys_.end() ? "" : cat("; did you mean '", *same, "'?");
}

}  // namespace strake::content
