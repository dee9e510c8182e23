// What the module's operations need to know of content. It is complete once the module is prepared.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <strake/declarations.hpp>

#include "packs.hpp"

namespace strake {
class Module;
}

namespace strake::content {

struct CustomType {
    std::string place;
    /// Empty for all types.
    std::vector<std::string> held_by;
    Audience audience = Audience::owner;
};
using CustomTypes = std::map<std::string, CustomType, std::less<>>;

/// A value of a module that was not loaded.
struct Unchecked {
    std::string place;
    Value value;
};

struct Catalog {
    CustomTypes types;
    /// Each prototype's type.
    std::map<std::string, std::string, std::less<>> prototypes;
    /// As a module's check is shown them.
    Value described = Value::map();
    /// By key.
    std::map<std::string, std::vector<Unchecked>> unchecked;
    Packs packs;
};

void provide_custom_entities(Module& module, const Catalog& catalog);
void provide_editing(Module& module, const Catalog& catalog);
void provide_texts(Module& module, const Packs& languages);

}  // namespace strake::content
