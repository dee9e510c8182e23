#include "rules.hpp"

#include <algorithm>
#include <set>

#include <strake/api/storage.hpp>
#include <strake/yaml.hpp>

namespace strake::persistence {
namespace {

constexpr std::size_t max_rule_word = 128;

std::string word_of(const YamlNode& entry) {
    if (entry.kind != Kind::text || entry.scalar.size() == 0 ||
        entry.scalar.size() > max_rule_word) {
        refuse("bad_rule", entry.place, ": '", entry.key, "' takes a text of 1 to ", max_rule_word,
               " bytes");
    }
    return std::string{entry.scalar.as_text()};
}

const YamlNode& verb_of(const YamlNode& node) {
    const std::vector<std::string> verbs{"rename_prototype", "remove_prototype", "rename_property",
                                         "remove_property"};
    const YamlNode* verb = nullptr;
    for (const YamlNode& entry : node.children) {
        if (node.kind != Kind::map || entry.key == "to" || entry.key == "id") continue;
        if (std::ranges::count(verbs, entry.key) == 0) {
            refuse("bad_rule", entry.place, ": unknown key '", entry.key, "'",
                   did_you_mean(entry.key, verbs));
        }
        if (verb != nullptr) refuse("bad_rule", entry.place, ": this needs a rule of its own");
        verb = &entry;
    }
    if (verb == nullptr) {
        refuse("bad_rule", node.place, ": a rule is a map with one of ", join(verbs, ", "));
    }
    return *verb;
}

Rule parse_rule(const YamlNode& node) {
    const YamlNode& verb = verb_of(node);
    Rule rule;
    if (verb.key.ends_with("property")) rule.subject = Rule::Subject::property;
    rule.from = word_of(verb);
    rule.text = cat(verb.key, " ", rule.from);
    const YamlNode* to = node.find("to");
    if (verb.key.starts_with("rename") != (to != nullptr)) {
        refuse("bad_rule", verb.place, ": '", verb.key, to != nullptr ? "' takes no" : "' needs",
               " 'to'");
    }
    if (to != nullptr) {
        rule.to = word_of(*to);
        rule.text += cat(" to ", *rule.to);
    }
    if (rule.to == rule.from) refuse("bad_rule", verb.place, ": the new name is the old one");
    for (const std::string& name : {rule.from, rule.to.value_or("")}) {
        const bool reserved = name.starts_with("kernel.") || name == storage::on_demand.name.view();
        if (reserved && rule.subject == Rule::Subject::property) {
            refuse("bad_rule", verb.place, ": '", name, "' belongs to the server itself");
        }
    }
    if (const YamlNode* id = node.find("id")) rule.text += cat(" (", word_of(*id), ")");
    return rule;
}

}  // namespace

std::vector<Rule> read_rules(const std::string& path) {
    if (path.empty()) return {};
    const YamlNode file = read_yaml(path);
    if (file.kind != Kind::list && file.kind != Kind::nil) {
        refuse("bad_rule", file.place, ": expected a list of rules");
    }
    std::vector<Rule> rules;
    rules.reserve(file.children.size());
    std::set<std::string> seen;
    for (const YamlNode& node : file.children) {
        const Rule& rule = rules.emplace_back(parse_rule(node));
        if (seen.insert(rule.text).second) continue;
        refuse("bad_rule", node.place, ": '", rule.text,
               "' is there already; to apply it again, give it an 'id'");
    }
    return rules;
}

}  // namespace strake::persistence
