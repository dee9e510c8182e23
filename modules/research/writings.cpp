// Books and notes: knowledge as items, which can change hands like any other.
#include <strake/api/actions/use.hpp>
#include <strake/api/items/spending.hpp>

#include "benches.hpp"
#include "parts.hpp"
#include "roles.hpp"

namespace strake::research {
namespace {

/// In a bag or not. What does not exist is refused alike.
void expect_carried(Entity actor, Entity item) {
    std::optional<Entity> outer = item;
    while (outer && outer->exists() && outer->is(items::type)) outer = outer->holder();
    if (outer != actor || item == actor) refuse("not_yours", "you carry no item ", item.id());
}

void read_writing(Job& job, Actor actor, Entity item) {
    expect_carried(actor, item);
    const Writing kind = item.get(writing);
    const std::optional<content::Reference> about = item.get(subject);
    if (kind == Writing::none || !about) refuse("not_writing", "there is nothing to learn from it");
    Ledger ledger = authorise(job, actor, Role::researcher);
    const Node node = expect_node(job, about->name);
    ledger.expect_unlocked(node);
    if (kind == Writing::notes) ledger.expect_unstudied(node);
    job.raise(may_read, actor, item, node.name);
    const std::int64_t worth = item.get(worth_time);
    items::spend_one(job, item);
    if (kind == Writing::book) {
        ledger.complete(node, actor);
    } else {
        ledger.add_study(node, worth, actor);
    }
}

Entity write_down(Job& job, Actor actor, Entity bench, std::string_view name, Entity blank) {
    const Ledger ledger = attend(job, actor, bench, Role::director);
    expect_carried(actor, blank);
    const std::optional<content::Reference> product = blank.get(becomes);
    // A product that stacks would join a stack, and give all of that its subject.
    if (!product || job.prototype(items::type, product->name).get(items::stackable)) {
        refuse("not_blank", "item ", blank.id(), " cannot be written on");
    }
    const Node node = expect_node(job, name);
    if (!ledger.knows(node)) refuse("not_known", "your faction does not know '", name, "'");
    expect_tier(bench, node);
    job.raise(may_write, actor, bench, name, blank);
    items::spend_one(job, blank);
    const Entity written = job.call(items::create, product->name, actor);
    written.set(subject, content::Reference{node.name});
    return written;
}

}  // namespace

void provide_writings(Module& module) {
    module.declare(items::type, writing, subject, worth_time, becomes);
    module.declare(may_read);
    module.declare(may_write);
    module.provide(read, read_writing);
    module.provide(write, write_down);
    actions::join_use(
        module, actions::using_item, "research.writing_used",
        [](Job& /*job*/, const actions::Use& use) {
            return use.item && !use.target && use.item->get(writing) != Writing::none;
        },
        [](Job& job, const actions::Use& use) {
            job.call(read, Actor{use.actor}, use.item.value_or(Entity{}));
        });
}

}  // namespace strake::research
