// Defines prototypes from YAML files. All of it happens while the module is staged, so reloading
// the module replaces all content or none.
#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>

#include <strake/api/content.hpp>
#include <strake/module.hpp>

#include "schema.hpp"
#include "sources.hpp"
#include "typed_reader.hpp"

namespace strake::content {
namespace {

constexpr std::size_t max_ancestors = 64;

struct Definition {
    const Source* source = nullptr;
    const YamlNode* node = nullptr;
    /// Itself, then its ancestors from the nearest. Empty if that chain is broken.
    std::vector<const Definition*> lineage{};
    /// Empty if it could not be found.
    std::string type{};
    Value own_values = Value::map();
};

std::vector<std::string> ask_required_keys(Task& task, const Schema& schema) {
    std::vector<std::string> keys;
    for (const std::string& module : schema.modules()) {
        const std::string name = cat(module, required_keys_suffix);
        try {
            std::ranges::move(task.call(TaskOperation<std::vector<std::string>()>{name}),
                              std::back_inserter(keys));
        } catch (const Refusal& cause) {
            if (cause.code() != "unknown_operation") throw;
        }
    }
    return keys;
}

class Compiler {
public:
    Compiler(Task& task, std::span<const std::string> paths)
        : task_(task),
          schema_(task.call(describe_schema)),
          required_keys_(ask_required_keys(task, schema_)),
          sources_(read_sources(paths, problems_)) {}

    void define_all() {
        for (const Source& source : sources_) collect(source);
        for (const auto& entry : definitions_) names_.push_back(entry.first);
        for (Definition* definition : in_file_order_) {
            trace_lineage(*definition);
            find_type(*definition);
            read_values(*definition);
            check_required(*definition);
        }
        problems_.report();
        for (const auto& [name, definition] : definitions_) {
            task_.define_prototype(name, definition.type, inherited_values(definition));
        }
    }

private:
    void collect(const Source& source) {
        if (source.root.kind == Kind::nil) return;
        if (source.root.kind != Kind::map) {
            problems_.add(source.root.place, "a content file is a map from names to prototypes");
            return;
        }
        for (const YamlNode& node : source.root.children) {
            if (node.kind != Kind::map || node.key.empty()) {
                problems_.add(node.place, "'", node.key,
                              "' is no prototype: that is a name with 'type' or 'inherits' and "
                              "its properties indented below it");
                continue;
            }
            const auto [entry, fresh] = definitions_.emplace(node.key, Definition{&source, &node});
            if (fresh) {
                in_file_order_.push_back(&entry->second);
            } else {
                problems_.add(node.place, "prototype '", node.key, "' is already defined at ",
                              entry->second.node->place);
            }
        }
    }

    static std::string text_of(const YamlNode& node) {
        return node.kind == Kind::text ? std::string{node.scalar.as_text()}
                                       : to_json(node.to_value());
    }

    /// A broken link is reported only by the prototypes that are part of it.
    void trace_lineage(Definition& definition) {
        std::vector<const Definition*> chain{&definition};
        while (const YamlNode* link = chain.back()->node->find("inherits")) {
            const std::string name = text_of(*link);
            const auto parent = definitions_.find(name);
            if (parent == definitions_.end()) {
                if (chain.size() > 1) return;
                problems_.add(link->place, "no prototype '", name, "' to inherit from",
                              did_you_mean(name, names_));
                return;
            }
            if (std::ranges::find(chain, &parent->second) != chain.end()) {
                if (&parent->second == &definition) report_cycle(chain);
                return;
            }
            if (chain.size() > max_ancestors) {
                problems_.add(definition.node->place, "'", definition.node->key, "' has more than ",
                              max_ancestors, " ancestors");
                return;
            }
            chain.push_back(&parent->second);
        }
        definition.lineage = std::move(chain);
    }

    void report_cycle(std::span<const Definition* const> chain) {
        const YamlNode& first = *chain.front()->node;
        std::string path;
        for (const Definition* member : chain) path += member->node->key + " -> ";
        problems_.add(first.find("inherits")->place, "inheritance cycle: ", path, first.key);
    }

    void find_type(Definition& definition) {
        if (definition.lineage.empty()) return;
        const std::vector<std::string>& known = schema_.entity_types();
        const YamlNode* own = definition.node->find("type");
        const YamlNode* eldest = definition.lineage.back()->node->find("type");
        const std::string type = eldest != nullptr ? text_of(*eldest) : "";
        if (std::ranges::find(known, type) != known.end()) {
            definition.type = type;
            if (own == nullptr || text_of(*own) == type) return;
            problems_.add(own->place, "'", definition.node->key, "' inherits the type '", type,
                          "' and cannot change it");
        } else if (definition.lineage.size() > 1) {
            return;
        } else if (own == nullptr) {
            problems_.add(definition.node->place, "'", definition.node->key,
                          "' needs 'type' or 'inherits'");
        } else {
            const std::string hint = did_you_mean(type, known);
            problems_.add(own->place, "unknown type '", type, "'",
                          hint.empty() ? "; the loaded modules define " + join(known, ", ") : hint);
        }
    }

    void read_values(Definition& definition) {
        for (const YamlNode& entry : definition.node->children) {
            if (entry.key == "type" || entry.key == "inherits") continue;
            const Declared* declared = schema_.find(entry.key);
            definition.own_values.set(entry.key, declared != nullptr
                                                     ? read_declared(definition, entry, *declared)
                                                     : read_undeclared(entry));
        }
    }

    void check_required(const Definition& definition) {
        if (definition.type.empty()) return;
        for (const std::string& key : required_keys_) {
            const Declared* declared = schema_.find(key);
            if (declared == nullptr || !declared->applies_to(definition.type)) continue;
            if (is_given(definition, key)) continue;
            problems_.add(definition.node->place, "the ", definition.type, " '",
                          definition.node->key, "' needs '", key, "', its own or inherited");
        }
    }

    /// Asks the text, so that a value with an error is not reported as missing too.
    static bool is_given(const Definition& definition, std::string_view key) {
        for (const Definition* member : definition.lineage) {
            if (const YamlNode* entry = member->node->find(key)) return entry->kind != Kind::nil;
        }
        return false;
    }

    Value read_undeclared(const YamlNode& entry) {
        if (!schema_.is_of_absent_module(entry.key)) {
            problems_.add(entry.place, "unknown key '", entry.key, "'", schema_.suggest(entry.key));
        } else if (absent_modules_.emplace(module_of(entry.key)).second) {
            task_.host().warn(entry.place, ": no loaded module declares '", entry.key,
                              "'; keys of '", module_of(entry.key), "' are kept unchecked");
        }
        return entry.to_value();
    }

    Value read_declared(const Definition& definition, const YamlNode& entry,
                        const Declared& declared) {
        if (!definition.type.empty() && !declared.applies_to(definition.type)) {
            problems_.add(entry.place, "'", entry.key, "' is a property of ",
                          join(declared.entity_types, " or "), ", not of ", definition.type);
            return {};
        }
        if (declared.loader == forbidden) {
            problems_.add(entry.place, "'", entry.key, "' is set by the game, not by content");
            return {};
        }
        if (!declared.loader.empty()) return load_file(*definition.source, entry, declared.loader);
        return TypedReader{names_, problems_}.read(entry, entry.key, declared.type, declared.kind);
    }

    Value load_file(const Source& source, const YamlNode& entry, const std::string& loader) {
        if (entry.kind != Kind::text) {
            problems_.add(entry.place, "'", entry.key, "' takes the path of a file");
            return {};
        }
        std::string path{entry.scalar.as_text()};
        if (!path.starts_with('/')) path = cat(source.folder, "/", path);
        try {
            return task_.call(TaskOperation<Value(std::string)>{loader}, path);
        } catch (const Refusal& cause) {
            problems_.add(entry.place, cause.what());
            return {};
        }
    }

    /// A nil takes an inherited value away again.
    static Value inherited_values(const Definition& definition) {
        Value values = Value::map();
        for (std::size_t age = definition.lineage.size(); age-- > 0;) {
            for (const auto [key, value] : definition.lineage[age]->own_values.entries()) {
                if (value.is_nil()) {
                    values.erase(key);
                } else {
                    values.set(key, value);
                }
            }
        }
        return values;
    }

    Task& task_;
    Schema schema_;
    std::vector<std::string> required_keys_;
    Problems problems_;
    std::vector<Source> sources_;
    std::map<std::string, Definition> definitions_;
    std::vector<Definition*> in_file_order_;
    std::vector<std::string> names_;
    std::set<std::string> absent_modules_;
};

}  // namespace
}  // namespace strake::content

STRAKE_MODULE(content, module) {
    module.offers(strake::content::api);
    module.declare(strake::content::audience);
    auto paths = module.setting<std::vector<std::string>>("paths", {});
    for (std::string& path : paths) path = module.resolve_path(path);
    module.on_prepare(
        [paths](strake::Task& task) { strake::content::Compiler{task, paths}.define_all(); });
}
