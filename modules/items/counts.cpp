// Operations that name items by prototype and count.
#include <algorithm>

#include "parts.hpp"
#include "stacks.hpp"

namespace strake::items {
namespace {

bool is_live(Entity item, const Name& proto) {
    const strake_entity about = item.describe();
    return Name{*about.proto} == proto && !about.destroying;
}

std::int64_t total_in(Entity holder, const Name& proto, bool deep) {
    std::int64_t total = 0;
    for (const Entity item : holder.children(type)) {
        if (is_live(item, proto)) total = checked_sum(total, item.get(stack));
        if (deep) total = checked_sum(total, total_in(item, proto, deep));
    }
    return total;
}

std::int64_t count_held(Job& job, Entity holder, std::string_view proto, std::optional<bool> deep) {
    job.prototype(type, proto);
    return total_in(holder, proto, deep.value_or(false));
}

/// Calls `use(item, part)` until the parts add up to `amount`, starting with what is least missed.
template <class Use>
void draw(Job& job, Entity holder, std::string_view proto, std::int64_t amount, Use use) {
    job.prototype(type, proto);
    check_amount(amount);
    std::vector<Entity> found = holder.children(type);
    std::erase_if(found, [wanted = Name{proto}](Entity item) { return !is_live(item, wanted); });
    std::ranges::stable_sort(found, {}, [](Entity item) {
        return std::pair{!item.children().empty(), !item.slot().view().empty()};
    });
    std::int64_t missing = amount;
    for (const Entity item : found) {
        // A hook of an earlier part may have taken it.
        if (!item.exists() || item.holder() != holder) continue;
        const std::int64_t part = std::min(missing, item.get(stack));
        use(item, part);
        missing -= part;
        if (missing == 0) return;
    }
    refuse("not_enough", "that takes ", amount, " of '", proto, "', and there are ",
           amount - missing);
}

void take_items(Job& job, Entity holder, std::string_view proto, std::int64_t amount) {
    draw(job, holder, proto, amount,
         [&](Entity item, std::int64_t part) { Stacks::remove(job, item, part); });
}

void add_items(const Stacks& stacks, Job& job, Entity holder, std::string_view proto,
               std::int64_t amount) {
    const bool is_one_stack = job.prototype(type, proto).get(stackable);
    check_amount(amount);
    if (!is_one_stack && amount > max_added_singles) {
        refuse("too_many", "'", proto, "' does not stack, so at most ", max_added_singles,
               " can be added at once");
    }
    const std::int64_t each = is_one_stack ? amount : 1;
    for (std::int64_t made = 0; made < amount; made += each)
        stacks.make(job, proto, {holder}, each);
}

}  // namespace

void provide_counts(Module& module, const Stacks& stacks) {
    module.provide(count, count_held);
    module.provide(take, take_items);
    module.provide(add, [&](Job& job, Entity holder, std::string_view proto, std::int64_t amount) {
        add_items(stacks, job, holder, proto, amount);
    });
    module.provide(set_count,
                   [&](Job& job, Entity holder, std::string_view proto, std::int64_t wanted) {
                       if (wanted < 0) refuse("bad_count", "a count cannot be set to ", wanted);
                       const std::int64_t held = count_held(job, holder, proto, false);
                       if (wanted > held) add_items(stacks, job, holder, proto, wanted - held);
                       if (wanted < held) take_items(job, holder, proto, held - wanted);
                   });
    module.provide(
        give, [&](Job& job, Entity from, Entity to, std::string_view proto, std::int64_t amount) {
            if (from == to) refuse("same_holder", "entity ", from.id(), " cannot give to itself");
            draw(job, from, proto, amount,
                 [&](Entity item, std::int64_t part) { stacks.move(job, item, {to}, part); });
        });
}

}  // namespace strake::items
