// A game's own entity type, with kinds of property that no bundled module has.
#include <strake/module.hpp>

STRAKE_MODULE(quests, module) {
    using namespace strake;
    constexpr EntityType quest{"quest"};
    module.define(quest);
    module.declare(quest, MapProperty<int, std::vector<double>>{"quests.rewards"},
                   Property<std::optional<std::string>>{"quests.hint"},
                   Property<std::optional<Entity>>{"quests.giver"});
}
