#include <algorithm>

#include <strake/yaml.hpp>

namespace strake {

const YamlNode* YamlNode::find(std::string_view wanted) const {
    if (kind != Kind::map) return nullptr;
    for (const YamlNode& entry : children) {
        if (entry.key == wanted) return &entry;
    }
    return nullptr;
}

Value YamlNode::to_value() const {
    if (kind == Kind::list) {
        Value list = Value::list();
        for (const YamlNode& item : children) list.push(item.to_value());
        return list;
    }
    if (kind != Kind::map) return scalar;
    // In key order each entry is appended, so a large map does not take quadratic time.
    std::vector<const YamlNode*> entries;
    entries.reserve(children.size());
    for (const YamlNode& entry : children) entries.push_back(&entry);
    std::sort(entries.begin(), entries.end(),
              [](const YamlNode* a, const YamlNode* b) { return a->key < b->key; });
    Value map = Value::map();
    for (const YamlNode* entry : entries) map.set(entry->key, entry->to_value());
    return map;
}

}  // namespace strake
