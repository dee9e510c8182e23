// Which items in an exported file may come back: those that the history shows to have been
// destroyed together with their holder, and no more of them than were.
#include <algorithm>

#include <strake/api/storage/importing.hpp>

#include "history.hpp"
#include "parts.hpp"
#include "stacks.hpp"

namespace strake::items {
namespace {

/// Empty if it was destroyed with one of its holders in the file.
std::string why_not_back(const storage::Candidate& item) {
    if (item.foreign) {
        return "it belongs to another world; pass adopt if it has left that world for good";
    }
    const View last = item.last_entry.kind() == Kind::map ? item.last_entry : View{};
    if (item.exists) return "it still exists; items.history says where";
    if (last["item"] == item.id && last["proto"] == item.proto) {
        if (last["cause"] == "merged") {
            return cat("it was merged into stack ", to_json(last["into"]));
        }
        if (last["cause"] == "destroyed") {
            if (last["with"].is_nil()) return "it was used up or destroyed by itself";
            if (std::ranges::count(item.holders, decode<Id>(last["with"])) > 0) return "";
            return cat("it changed hands, and was destroyed with entity ", to_json(last["with"]));
        }
    }
    return "the history does not show that it was destroyed with its holder";
}

storage::Verdict judge_import(Job& /*job*/, const storage::Candidate& item,
                              storage::Verdict verdict) {
    if (item.type != type.name.view() || verdict.left_out) return verdict;
    const View given = item.values[stack.name.view()];
    const std::int64_t in_file = given.is_nil() ? stack.fallback : given.as_int();
    check_amount(in_file);
    verdict.conserved = true;
    if (item.adopted) return verdict;
    if (std::string why = why_not_back(item); !why.empty()) {
        return {.conserved = true, .left_out = true, .why = std::move(why)};
    }
    if (const std::int64_t lost = item.last_entry["count"].as_int(); lost < in_file) {
        if (verdict.values.is_nil()) verdict.values = Value::map();
        verdict.values.set(stack.name.view(), lost);
        verdict.why = cat(in_file - lost, " of its ", in_file,
                          " were left out: they had been split off or used up");
    }
    return verdict;
}

void note_import(Job& job, Entity item, Id former_id) {
    if (!item.is(type)) return;
    const std::optional<Entity> holder = item.holder();
    const Change change{.cause = Cause::created,
                        .item = item.id(),
                        .proto = item.proto().view(),
                        .count = item.get(stack),
                        .to = holder ? std::optional{holder->id()} : std::nullopt,
                        .to_slot = slot_or_none(item.slot().view())};
    record(job, change, former_id);
    job.raise(changed, change);
    if (holder) job.raise(moved, *holder, change);
}

}  // namespace

void provide_imports(Module& module) {
    module.on(storage::importing, judge_import);
    module.on(storage::imported, note_import);
}

}  // namespace strake::items
