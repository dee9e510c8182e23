// How a game's map files say what is a wall, a spawn or a warp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

namespace strake {
class Module;
}

namespace strake::map_files {

enum class Role : std::uint8_t { wall, spawn, warp, entrance, static_item, trigger, ignored };

/// Gives a role to the tiles and objects that meet all of its conditions. An empty one always
/// holds.
struct Rule {
    Role role = Role::wall;
    /// The name of their layer, or of a group that it is in. This and `type` are in lower case.
    std::string layer{};
    std::string type{};
    /// They have this property with this value or, if none is given, with any but false and 0.
    std::string property{};
    std::optional<std::string> value{};
    /// The text of one of their properties contains this.
    std::string mentions{};
    /// They are tiles with collision shapes.
    bool shapes = false;

    /// Cell flags, for walls, static items and triggers.
    std::uint8_t closes = 0;
    /// From each of the role's fields to the property that carries it.
    std::map<std::string, std::string, std::less<>> fields{};
    /// What the warning calls the ignored.
    std::string label{};
};

class Conventions {
public:
    /// The defaults of docs/map_files.md.
    Conventions();

    /// Replaces the rules of the setting `name` by those in `given`, a rule or a list of rules.
    /// Refuses with `bad_value` or `wrong_type`.
    void set(std::string_view name, View given);

    /// In the order of their roles.
    const std::vector<Rule>& rules() const { return rules_; }

private:
    std::vector<Rule> rules_;
};

/// From the module's settings. Call it in the STRAKE_MODULE body.
Conventions read_conventions(Module& module);

/// Cell flags from the words walking, shots and sight: a list, or text with commas or spaces.
/// True stands for walking. Refuses with `bad_value`.
std::uint8_t flags_from(View words);

}  // namespace strake::map_files
