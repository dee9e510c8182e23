// Benches and their queues.
#pragma once

#include "ledger.hpp"

namespace strake::research {

/// Authorises the actor, and checks that it stands at a bench that its faction may use.
Ledger attend(const Job& job, Entity actor, Entity bench, Role needed);

/// Refuses with `low_tier`.
void expect_tier(Entity bench, const Node& node);

/// The queue, without what needs no more study or is no node any longer.
std::vector<std::string> waiting_at(const Job& job, const Ledger& ledger, Entity bench);

/// The first in the queue that can be studied there now.
std::optional<Node> next_at(const Job& job, const Ledger& ledger, Entity bench);

/// The first node for which the item can be submitted there now.
std::optional<std::string> node_wanting(const Job& job, const Ledger& ledger, Entity bench,
                                        Entity item);

}  // namespace strake::research
