#include "conventions.hpp"

#include <algorithm>

#include <strake/grid.hpp>
#include <strake/internal/tiled/document.hpp>
#include <strake/internal/tiled/properties.hpp>
#include <strake/module.hpp>
#include <strake/text_file.hpp>

#include "limits.hpp"

namespace strake::map_files {
namespace {

constexpr std::size_t max_rules = 64;

struct RoleSetting {
    std::string_view name;
    /// The rule that one without any key would be.
    Rule blank;
    std::string default_class;
};

std::vector<RoleSetting> role_settings() {
    const auto named_alike = [](Role role, std::initializer_list<const char*> names) {
        Rule rule{role};
        for (const char* name : names) rule.fields.emplace(name, name);
        return rule;
    };
    const Rule warp{
        .role = Role::warp,
        .fields = {
            {"map", "dest_map"}, {"x", "dest_x"}, {"y", "dest_y"}, {"entrance", "dest_entrance"}}};
    return {{"walls", {.role = Role::wall, .closes = closed_to_walking}, ""},
            {"spawns",
             named_alike(Role::spawn, {"proto", "count", "amount", "facing", "slot", "holder"}),
             "spawn"},
            {"warps", warp, "warp"},
            {"entrances", named_alike(Role::entrance, {"name", "facing"}), "entrance"},
            {"static_items", named_alike(Role::static_item, {"proto", "closes"}), "static"},
            {"triggers", named_alike(Role::trigger, {"proto", "closes"}), "trigger"},
            {"ignored", {.role = Role::ignored, .label = "things that maps.ignored names"}, ""}};
}

void check_known(std::string_view what, std::string_view key,
                 const std::vector<std::string>& known) {
    if (std::ranges::find(known, key) != known.end()) return;
    const std::string hint = did_you_mean(key, known);
    refuse("bad_value", "unknown ", what, " ", excerpt(key),
           hint.empty() ? cat("; expected one of ", join(known, ", ")) : hint);
}

std::vector<std::string> keys_of(const Rule& blank) {
    std::vector<std::string> keys{"layer", "class", "property", "value", "mentions", "shapes"};
    if (blank.role == Role::wall || blank.fields.contains("closes")) keys.emplace_back("closes");
    if (!blank.fields.empty()) keys.emplace_back("fields");
    if (blank.role == Role::ignored) keys.emplace_back("as");
    return keys;
}

void rename_fields(Rule& rule, View given) {
    std::vector<std::string> known;
    known.reserve(rule.fields.size());
    for (const auto& field : rule.fields) known.push_back(field.first);
    for (const auto [field, property] : given.entries()) {
        check_known("field", field.as_text(), known);
        rule.fields[std::string{field.as_text()}] = property.as_text();
    }
}

Rule rule_from(View given, Rule rule) {
    if (given.kind() != Kind::map) {
        refuse("wrong_type", "expected a rule, such as {layer: Walls} or {class: door}");
    }
    for (const auto [key, value] : given.entries()) {
        check_known("key", key.as_text(), keys_of(rule));
    }
    const auto text = [&](std::string_view key) {
        const View value = given[key];
        if (value.kind() >= Kind::list) refuse("wrong_type", "'", key, "' takes one value");
        return value.is_nil() ? std::string{} : as_written(value);
    };
    rule.layer = lower_case(trimmed(text("layer")));
    rule.type = lower_case(trimmed(text("class")));
    rule.property = text("property");
    rule.mentions = text("mentions");
    rule.shapes = !given["shapes"].is_nil() && given["shapes"].as_bool();
    if (!given["value"].is_nil()) rule.value = text("value");
    if (!given["closes"].is_nil()) rule.closes = flags_from(given["closes"]);
    if (!given["as"].is_nil()) rule.label = text("as");
    rename_fields(rule, given["fields"]);
    if (rule.value && rule.property.empty()) refuse("bad_value", "'value' needs a 'property'");
    if (cat(rule.layer, rule.type, rule.property, rule.mentions).empty() && !rule.shapes) {
        refuse("bad_value", "a rule needs a layer, class, property, mentions or shapes");
    }
    return rule;
}

}  // namespace

Conventions::Conventions()
    : rules_{{.layer = "collision", .closes = closed_to_walking},
             {.layer = "blocks shots", .closes = closed_to_shots},
             {.layer = "blocks sight", .closes = closed_to_sight}} {
    for (RoleSetting& setting : role_settings()) {
        setting.blank.type = setting.default_class;
        if (!setting.default_class.empty()) rules_.push_back(setting.blank);
    }
    const Role role = Role::ignored;
    rules_.insert(rules_.end(),
                  {{.role = role, .type = "collision-line", .label = "edge walls"},
                   {.role = role, .property = "enter_from", .label = "one-way walls"},
                   {.role = role, .property = "exit_from", .label = "one-way walls"},
                   {.role = role, .mentions = "teleport ", .label = "warps in action strings"}});
}

void Conventions::set(std::string_view name, View given) {
    const std::vector<RoleSetting> settings = role_settings();
    const auto setting = std::ranges::find(settings, name, &RoleSetting::name);
    if (setting == settings.end()) refuse("bad_value", "no rules are called ", excerpt(name));
    const Value list = given.kind() == Kind::list ? Value{given} : Value::list({given});
    if (list.size() > max_rules) refuse("bad_value", "the limit is ", max_rules, " rules");
    std::erase_if(rules_, [&](const Rule& rule) { return rule.role == setting->blank.role; });
    for (const View rule : list.items()) rules_.push_back(rule_from(rule, setting->blank));
    std::ranges::stable_sort(rules_, {}, &Rule::role);
}

Conventions read_conventions(Module& module) {
    Conventions conventions;
    for (const RoleSetting& setting : role_settings()) {
        const Value given = module.setting(setting.name, Value{});
        try {
            if (!given.is_nil()) conventions.set(setting.name, given);
        } catch (const Refusal& cause) {
            module.reject_setting(setting.name, cause.what());
        }
    }
    return conventions;
}

std::uint8_t flags_from(View words) {
    if (words.kind() == Kind::boolean) return words.as_bool() ? closed_to_walking : 0;
    std::uint8_t flags = 0;
    if (words.kind() == Kind::list) {
        for (const View word : words.items()) flags |= flags_from(word);
        return flags;
    }
    const std::string text = lower_case(as_written(words));
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(", "));
        if (!word.empty()) check_known("kind of blocking", word, {"walking", "shots", "sight"});
        if (word == "walking") flags |= closed_to_walking;
        if (word == "shots") flags |= closed_to_shots;
        if (word == "sight") flags |= closed_to_sight;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return flags;
}

}  // namespace strake::map_files
