#include "inheritance.hpp"

#include <algorithm>

namespace strake::content {

Inheritance::Inheritance(const Sources& sources, Problems& problems)
    : sources_(sources), problems_(problems) {
    for (const Source& source : sources.files()) {
        for (const YamlNode& node : source.root.children) {
            if (!node.key.starts_with(section_prefix)) collect(source, node);
        }
    }
    for (auto& entry : definitions_) resolve(entry.second);
}

void Inheritance::collect(const Source& source, const YamlNode& node) {
    if (node.key.empty() || node.key.size() > max_name_bytes) {
        problems_.add(node.place, "a prototype's name has 1 to ", max_name_bytes, " bytes");
        return;
    }
    const auto [entry, is_new] = definitions_.emplace(node.key, Definition{&source, &node});
    if (!is_new) {
        problems_.add(node.place, "prototype '", node.key, "' is already defined at ",
                      entry->second.node->place);
        return;
    }
    names_.push_back(node.key);
    if (node.kind == Kind::map) return;
    entry->second.broken = true;
    problems_.add(node.place, "'", node.key,
                  "' is no prototype: that is a name with 'type' or 'inherits' and its properties "
                  "indented below it");
}

void Inheritance::resolve(Definition& definition) {
    if (generations_.contains(&definition)) return;
    path_.push_back(&definition);
    std::size_t generations = 0;
    const YamlNode* parents = definition.node->find("inherits");
    for (const YamlNode& link :
         parents != nullptr ? one_or_many(*parents) : std::span<const YamlNode>{}) {
        const Definition* parent = resolve_parent(definition, link);
        if (parent == nullptr) {
            definition.broken = true;
            continue;
        }
        generations = std::max(generations, generations_.at(parent) + 1);
        if (parent->type != nullptr) take_type(definition, *parent->type, link);
        for (const auto& [key, entry] : parent->entries) definition.entries[key] = entry;
    }
    if (definition.node->kind == Kind::map) {
        for (const YamlNode& entry : definition.node->children) {
            if (entry.key == "type") take_type(definition, entry, entry);
            if (is_property_key(entry.key)) definition.entries[entry.key] = &entry;
        }
    }
    generations_.emplace(&definition, generations);
    path_.pop_back();
}

Definition* Inheritance::resolve_parent(Definition& heir, const YamlNode& link) {
    const std::string name = name_in(link);
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        if (sources_.is_lost(name)) return nullptr;
        problems_.add(link.place, "no prototype '", name, "' to inherit from",
                      problems_.nearest(name, names_));
        return nullptr;
    }
    Definition& parent = found->second;
    parent.has_heirs = true;
    if (auto member = std::ranges::find(path_, &parent); member != path_.end()) {
        std::string cycle = heir.node->key;
        for (; member != path_.end(); ++member) cycle += " -> " + (*member)->node->key;
        problems_.add(link.place, "inheritance cycle: ", cycle);
        return nullptr;
    }
    if (path_.size() <= max_generations) resolve(parent);
    const auto resolved = generations_.find(&parent);
    if (resolved != generations_.end() && parent.broken) return nullptr;
    if (resolved != generations_.end() && resolved->second < max_generations) return &parent;
    const YamlNode& youngest = *(resolved == generations_.end() ? path_.front() : &heir)->node;
    problems_.add(youngest.place, "'", youngest.key, "' has more than ", max_generations,
                  " generations of ancestors");
    return nullptr;
}

void Inheritance::take_type(Definition& heir, const YamlNode& type, const YamlNode& blamed) {
    if (heir.type == nullptr) heir.type = &type;
    if (name_in(*heir.type) == name_in(type)) return;
    heir.broken = true;
    problems_.add(blamed.place, "'", heir.node->key, "' inherits the type '", name_in(*heir.type),
                  "' and cannot also be of type '", name_in(type), "'");
}

}  // namespace strake::content
