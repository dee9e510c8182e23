// A game's own module, with kinds of property that no bundled module has.
#include <strake/api/content/custom.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

/// Objects to the prototype `cursed`.
void check_quests(Task& /*task*/, View prototypes) {
    const View cursed = prototypes["cursed"];
    if (cursed.is_nil()) return;
    refuse("bad_quest", cursed["place"].as_text(), ": a cursed ", cursed["type"].as_text(), " ",
           to_json(cursed["values"]));
}
}  // namespace

STRAKE_MODULE(quests, module) {
    constexpr EntityType quest{"quest"};
    module.define(quest);
    module.declare(quest, MapProperty<int, std::vector<double>>{"quests.rewards"},
                   Property<std::optional<std::string>>{"quests.hint"},
                   Property<std::optional<Entity>>{"quests.giver"});
    module.declare(Property<int>{.name = "quests.level", .bounds = {0, 9}});
    module.provide("quests.check_content", check_quests, {{"prototypes"}});
    module.on(content::init, [](Job& job, Entity entity) {
        job.host().info("init of ", entity.proto());
        if (entity.proto() == "mayfly") entity.destroy();
    });
    module.on(content::finish,
              [](Job& job, Entity entity) { job.host().info("finish of ", entity.proto()); });
}
