// The check of a content key that is a table of yields.
#pragma once

#include <vector>

#include <strake/api/content/rules.hpp>
#include <strake/api/items.hpp>
#include <strake/api/items/yields.hpp>

namespace strake::items {

inline void check_yields(content::Rules& rules, const content::Rule& rule,
                         const Property<std::vector<Yield>>& key) {
    for (const Yield& yield : rule.get(key)) {
        const std::optional<content::Rule> item = rules.expect(rule, key, yield.proto.name, type);
        const std::int64_t limit = item && !item->get(stackable) ? max_yield_of_singles : max_yield;
        const std::int64_t least = yield.count.value_or(1);
        if (const std::int64_t most = yield.up_to.value_or(least);
            least < 0 || most < least || most > limit) {
            rules.reject(rule, "has from ", least, " to ", most, " of '", yield.proto.name,
                         "' in '", key.name, "'; counts are from 0 to ", limit,
                         ", the lesser first");
        }
        if (const double chance = yield.chance.value_or(100); chance < 0 || chance > 100) {
            rules.reject(rule, "needs a chance from 0 to 100 for '", yield.proto.name, "' in '",
                         key.name, "'");
        }
    }
}

}  // namespace strake::items
