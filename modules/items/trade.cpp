// An exchange between two holders.
#include <algorithm>

#include "parts.hpp"
#include "stacks.hpp"

namespace strake::items {
namespace {

struct Side {
    Entity giver;
    Entity receiver;
    std::vector<Offer> offers;
};

/// Fixes each count before anything moves, since what the other side gives may join the stack.
void settle_offers(Side& side) {
    if (side.offers.size() > max_offers) {
        refuse("bad_offer", "a side may offer at most ", max_offers, " stacks");
    }
    const auto times_offered = [&](Entity item) {
        return std::ranges::count(side.offers, item, &Offer::item);
    };
    for (Offer& offer : side.offers) {
        if (!carries(side.giver, offer.item)) {
            refuse("not_yours", "entity ", side.giver.id(), " does not carry item ",
                   offer.item.id());
        }
        offer.count = amount_of(offer.item, offer.count);
        std::ptrdiff_t times = 0;
        for (Entity outer = offer.item; outer != side.giver; outer = place_of(outer).holder) {
            times += times_offered(outer);
        }
        if (times > 1) {
            refuse("bad_offer", "item ", offer.item.id(), " is offered twice, or with its bag");
        }
    }
}

void trade_items(const Stacks& stacks, Job& job, std::array<Side, 2> sides) {
    const Entity first = sides[0].giver;
    const Entity second = sides[1].giver;
    job.need({first, second});
    if (first == second || (first.is(type) && carries(second, first)) ||
        (second.is(type) && carries(first, second))) {
        refuse("same_holder", "a holder cannot trade with itself or with what it carries");
    }
    for (Side& side : sides) settle_offers(side);
    std::vector<std::pair<Entity, Entity>> delivered;
    delivered.reserve(sides[0].offers.size() + sides[1].offers.size());
    for (const Side& side : sides) {
        for (const Offer& offer : side.offers) {
            if (!offer.item.exists() || !carries(side.giver, offer.item)) {
                refuse("interrupted", "a hook took item ", offer.item.id(), " out of the trade");
            }
            delivered.emplace_back(stacks.move(job, offer.item, {side.receiver}, offer.count),
                                   side.receiver);
        }
    }
    for (const auto& [item, receiver] : delivered) confirm(item, {receiver});
}

}  // namespace

void provide_trade(Module& module, const Stacks& stacks) {
    module.provide(trade, [&](Job& job, Entity first, std::vector<Offer> first_gives, Entity second,
                              std::vector<Offer> second_gives) {
        trade_items(stacks, job,
                    {Side{first, second, std::move(first_gives)},
                     Side{second, first, std::move(second_gives)}});
    });
}

}  // namespace strake::items
