// One test's world and players.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/testing/player.hpp>
#include <strake/types.hpp>

namespace strake::script_test {

/// Failures arrive as Refusal or Fault. Players are numbered from 0, as they joined.
class Scene {
public:
    /// Who calls or looks: a player, or else the test itself.
    using Who = std::optional<std::size_t>;

    struct Signature {
        std::vector<SignatureInfo::Parameter> params;
        ValueType result;
        bool for_console = false;
    };

    explicit Scene(const testing::World::Options& options);

    /// For a player, without the first parameter. Refuses with `unknown_operation`.
    Signature signature_of(Who who, std::string_view operation) const;
    Value call(Who who, std::string_view operation, View args);

    /// Refuses with `unknown_property`.
    ValueType type_of(std::string_view property) const;
    Value get(Who who, Id entity, std::string_view property);
    void set(Id entity, std::string_view property, View value);

    /// The other members of Game and Player in test.d.ts, by name.
    Value act(Who who, std::string_view action, View args);

    /// What fails a test although it has run to its end: faults, jobs whose two runs differed, and
    /// clients whose mirrors are wrong.
    std::vector<std::string> complaints();
    Millis now();
    std::string log() const { return world_.log(); }

private:
    Value act_as_game(std::string_view action, View args);
    static Value act_as_player(testing::Player& player, std::string_view action, View args);
    Id find(std::string_view proto);
    View declaration(std::string_view list, std::string_view name) const;
    std::string hint(std::string_view list, std::string_view name) const;

    testing::World world_;
    Value schema_;
    std::deque<testing::Player> players_;
};

}  // namespace strake::script_test
