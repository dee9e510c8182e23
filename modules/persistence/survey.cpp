#include "survey.hpp"

#include <algorithm>
#include <ranges>

#include <strake/api/storage.hpp>
#include <strake/msgpack.hpp>

#include "damage.hpp"

namespace strake::persistence {
namespace {

using Fate = StoredRow::Fate;

void mark_damaged(StoredRow& row, std::string reason) {
    row.fate = Fate::damaged;
    row.reason = std::move(reason);
    row.holder_row = nullptr;
}

std::vector<std::string> applied_rules(const Snapshot& stored) {
    const auto bytes = stored.get(migrations_key);
    try {
        return bytes ? decode<std::vector<std::string>>(unpack(*bytes))
                     : std::vector<std::string>{};
    } catch (const Refusal& cause) {
        refuse("damaged_world", "the stored list of applied migrations is damaged: ", cause.what(),
               "; restore a backup");
    }
}

}  // namespace

Survey::Survey(const Task& task, const Snapshot& stored, std::span<const Rule> rules)
    : applied_(applied_rules(stored)) {
    for (const Rule& rule : rules) {
        if (std::ranges::find(applied_, rule.text) == applied_.end()) pending_.push_back(rule);
    }
    Migration migration{pending_, task.call(describe_schema), verdict_};
    Arena arena;
    stored.scan({&row_prefix, 1}, [&](std::string_view key, std::string_view bytes) {
        if (task.cancelled()) refuse("cancelled", "reading the world was cancelled");
        if (key.size() == 1 + sizeof(Id)) read_row(id_in_key(key), bytes, migration, arena);
        arena.reset();
        return true;
    });
    link_rows();
    break_cycles();
    order_rows();
    migrate(migration);
}

void Survey::read_row(Id id, std::string_view bytes, const Migration& migration, Arena& arena) {
    StoredRow& row = rows_.emplace_back();
    row.id = id;
    try {
        const View fields = check_shape(id, bytes, arena);
        row.holder = decode<Id>(fields["holder"]);
        row.on_demand = fields["values"][storage::on_demand.name.view()] == true;
        row.stands_alone = id == STRAKE_WORLD_ID || stands_alone(fields);
        row.is_current = pending_.empty() && migration.fits(fields);
        row.bytes = bytes;
    } catch (const Refusal& cause) {
        mark_damaged(row, printable(cause.what()));
    }
}

void Survey::link_rows() {
    auto holder = rows_.end();
    for (StoredRow& row : rows_) {
        if (!row.stays()) continue;
        if (holder == rows_.end() || holder->id != row.holder) {
            holder = std::ranges::lower_bound(rows_, row.holder, {}, &StoredRow::id);
        }
        if (holder != rows_.end() && holder->id == row.holder) {
            row.holder_row = &*holder;
        } else if (!row.stands_alone && row.holder != STRAKE_WORLD_ID) {
            mark_damaged(row, cat("its holder, entity ", row.holder, ", has no record"));
        }
    }
}

void Survey::break_cycles() {
    std::vector<const StoredRow*> reached_from(rows_.size());
    const auto mark_of = [&](const StoredRow* row) -> const StoredRow*& {
        return reached_from[static_cast<std::size_t>(row - rows_.data())];
    };
    for (StoredRow& first : rows_) {
        StoredRow* at = &first;
        for (; at != nullptr && mark_of(at) == nullptr; at = at->holder_row) mark_of(at) = &first;
        if (at == nullptr || mark_of(at) != &first) continue;
        while (at->holder_row != nullptr) {
            mark_damaged(*std::exchange(at, at->holder_row), "it is among its own holders");
        }
    }
}

void Survey::order_rows() {
    std::vector<StoredRow*> pending;
    for (StoredRow& row : std::views::reverse(rows_)) {
        if (row.holder_row == nullptr) {
            pending.push_back(&row);
        } else {
            row.next_held = std::exchange(row.holder_row->first_held, &row);
        }
    }
    ordered_.reserve(rows_.size());
    while (!pending.empty()) {
        const StoredRow* row = ordered_.emplace_back(pending.back());
        pending.pop_back();
        if (row->next_held != nullptr) pending.push_back(row->next_held);
        if (row->first_held != nullptr) pending.push_back(row->first_held);
    }
}

void Survey::follow_holder(StoredRow& row) {
    if (!row.stays() || row.holder_row == nullptr || row.holder_row->stays()) return;
    if (row.stands_alone) {
        verdict_.changes.add("kept without its holder, being a storage root", row.id);
        // A holder that is salvaged later must not have it back.
        Arena arena;
        row.bytes = pack(without_holder(unpack_trusted(row.bytes, arena)));
        row.holder_row = nullptr;
        row.fate = Fate::rewritten;
    } else if (row.holder_row->is_set_aside()) {
        row.fate = Fate::held_by_damaged;
        row.reason = held_by_damaged(row.holder);
    } else {
        row.fate = Fate::dropped;
        verdict_.changes.add("dropped with its holder", row.id);
    }
}

void Survey::migrate(Migration& migration) {
    Arena arena;
    for (StoredRow* row : ordered_) {
        if (row->is_current) follow_holder(*row);
        if (row->is_current || !row->stays()) continue;
        arena.reset();
        View fields = unpack_trusted(row->bytes, arena);
        if (migration.drops(fields)) row->fate = Fate::dropped;
        follow_holder(*row);
        if (!row->stays()) continue;
        if (row->fate == Fate::rewritten) fields = unpack_trusted(row->bytes, arena);
        const std::optional<Value> rewritten = migration.rewrite(fields);
        migration.check_fit(rewritten ? View{*rewritten} : fields);
        if (!rewritten) continue;
        row->bytes = pack(*rewritten);
        row->fate = Fate::rewritten;
    }
}

std::vector<std::string> Survey::problems(std::size_t max_damaged) const {
    std::vector<std::string> lines = verdict_.problems.lines();
    lines.insert(lines.end(), verdict_.remedies.begin(), verdict_.remedies.end());
    const auto first = std::ranges::find(rows_, Fate::damaged, &StoredRow::fate);
    if (first == rows_.end()) return lines;
    const auto count = std::ranges::count(rows_, Fate::damaged, &StoredRow::fate);
    if (first->id == STRAKE_WORLD_ID) {
        // Everything would seem new without it.
        lines.push_back(
            cat("the world entity's record is damaged: ", first->reason, ". Restore a backup."));
    } else if (std::cmp_greater(count, max_damaged)) {
        lines.push_back(cat(count, " records are damaged, such as entity ", first->id, ": ",
                            first->reason, ". Restore a backup, or raise the setting ",
                            "persistence.max_damaged to set them all aside."));
    }
    return lines;
}

std::vector<std::string> Survey::changes() const {
    Findings all = verdict_.changes;
    for (const StoredRow& row : rows_) {
        if (row.is_set_aside()) all.add(cat("set aside, as ", row.reason), row.id);
    }
    return all.lines();
}

Value Survey::report(std::size_t max_damaged) const {
    Value rules = Value::list();
    for (const Rule& rule : pending_) rules.push(rule.text);
    return Value::map({{"rules", rules},
                       {"changes", to_value(changes())},
                       {"problems", to_value(problems(max_damaged))}});
}

void Survey::fill(Batch& batch) const {
    for (const StoredRow& row : rows_) {
        if (row.fate == Fate::rewritten) batch.put(row_key(row.id), row.bytes);
        if (row.fate == Fate::dropped) batch.erase(row_key(row.id));
        if (row.is_set_aside()) set_aside(batch, row.id, row.reason);
    }
    if (pending_.empty()) return;
    Value applied = to_value(applied_);
    for (const Rule& rule : pending_) applied.push(rule.text);
    batch.put(migrations_key, pack(applied));
}

}  // namespace strake::persistence
