// Warnings about tools and handlers that are likely misspelt.
#include <strake/api/actions/gathering.hpp>
#include <strake/api/actions/use.hpp>
#include <strake/api/content/doubts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items/tools.hpp>

#include "parts.hpp"

namespace strake::actions {
namespace {

void doubt_tools(const content::Rules& rules, content::Doubts& doubts) {
    const content::Words tags = content::words_of(rules, items::type, items::tags);
    for (const content::Rule& action : rules.of(action_type)) {
        const std::string tag = action.get(tool);
        if (!tag.empty()) doubts.expect_among(action, tool.name, tag, tags, "is no item's tag");
    }
}

void doubt_handlers(const content::Rules& rules, content::Doubts& doubts) {
    for (const EntityType& kind : {items::type, critters::type}) {
        for (const content::Rule& thing : rules.of(kind)) {
            const std::string handler = thing.get(on_use);
            if (handler.empty()) continue;
            doubts.expect_among(thing, on_use.name, handler, doubts.operations(),
                                "no module or script provides");
        }
    }
}

}  // namespace

void watch_slips(Module& module) {
    content::doubt_with(module, api.name, [](const content::Rules& rules, content::Doubts& doubts) {
        doubt_tools(rules, doubts);
        doubt_handlers(rules, doubts);
    });
}

}  // namespace strake::actions
