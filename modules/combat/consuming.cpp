// Food and potions.
#include <strake/api/actions/use.hpp>
#include <strake/api/items/spending.hpp>

#include "buffs.hpp"
#include "meters.hpp"
#include "parts.hpp"

namespace strake::combat {
namespace {

bool is_consumable(Entity item) {
    return item.get(feeds) > 0 || item.get(heals) > 0 || item.get(refreshes) > 0 ||
           item.get(grants.name).size() > 0 || item.get(cures.name).size() > 0;
}

void consume_item(const Job& job, Entity actor, Entity item) {
    critters::expect_able(actor);
    items::expect_held(actor, item);
    if (!is_consumable(item)) refuse("not_consumable", "that is nothing to eat or drink");
    job.raise(may_consume, actor, item);
    const std::string proto{item.proto().view()};
    const std::vector<content::Reference> cured = item.get(cures);
    const std::vector<content::Reference> granted = item.get(grants);
    add_level(job, actor, Vital::food, item.get(feeds));
    add_level(job, actor, Vital::health, item.get(heals));
    add_level(job, actor, Vital::stamina, item.get(refreshes));
    retune(job, actor);
    items::spend_one(job, item);
    for (const content::Reference& buff : cured) job.call(remove_buff, actor, buff.name);
    give_buffs(job, actor, granted, std::nullopt);
    job.raise(consumed, actor, proto);
}

}  // namespace

void provide_consuming(Module& module) {
    module.declare(items::type, feeds, heals, refreshes, grants, cures);
    module.declare(may_consume);
    module.declare(consumed);
    module.provide(consume, consume_item);
    actions::join_use(
        module, actions::using_item, "combat.use_consumable",
        [](Job&, const actions::Use& use) {
            return use.item && use.target.value_or(use.actor) == use.actor &&
                   is_consumable(*use.item);
        },
        [](Job& job, const actions::Use& use) {
            if (use.item) consume_item(job, use.actor, *use.item);
        });
}

}  // namespace strake::combat
