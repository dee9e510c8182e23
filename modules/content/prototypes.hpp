// Checks the written prototypes against the schema, and defines them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <strake/task.hpp>

#include "game_schema.hpp"
#include "inheritance.hpp"

namespace strake::content {

class Prototypes {
public:
    struct Inputs {
        Task& task;
        const Schema& schema;
        const GameSchema& game;
        const Sources& sources;
        Problems& problems;
        std::vector<Mention>& mentions;
        /// A map of what loaders have made of files, which is added to.
        Value& loaded;
    };

    /// Reads every value, with the files that they name, and adds the problems that it finds.
    explicit Prototypes(const Inputs& inputs);

    /// Only if there are no problems. Modules' own checks may yet add some.
    void define(Catalog& catalog);

private:
    void check_type(const Definition& definition);
    void check_keys(const Definition& definition, const std::string& type);
    void check_mention(const Mention& mention);
    Value read(const Source& source, const YamlNode& entry);
    Value read_undeclared(const YamlNode& entry);
    Value load_file(const Source& source, const YamlNode& entry, const std::string& loader);
    /// Warns once for each module.
    bool is_of_absent_module(const std::string& name, std::string_view place);
    Value describe_all() const;

    Inputs in_;
    Inheritance inheritance_;
    std::vector<std::string> required_keys_;
    std::unordered_map<const YamlNode*, Value> values_;
    /// Entries that have been blamed for not suiting a type, which many heirs may share.
    std::set<std::pair<const YamlNode*, std::string>> misplaced_;
    std::map<std::string, bool> absent_names_;
    std::set<std::string> absent_modules_;
    std::map<std::string, std::vector<Unchecked>> unchecked_;
};

}  // namespace strake::content
