#include "restore.hpp"

#include <algorithm>
#include <vector>

#include <strake/msgpack.hpp>

namespace strake::persistence {
namespace {

constexpr std::size_t rows_per_job = 512;

struct StoredRow {
    Id id = 0;
    Id holder = 0;
    std::string bytes;
};

/// In id order.
std::vector<StoredRow> read_rows(const Database& database) {
    std::vector<StoredRow> rows;
    Arena arena;
    database.read_rows([&](Id id, std::string_view bytes) {
        try {
            const View holder = unpack_trusted(bytes, arena)["holder"];
            rows.push_back(
                {id, holder.is_nil() ? 0 : static_cast<Id>(holder.as_int()), std::string{bytes}});
        } catch (const Refusal& cause) {
            database.refuse_damaged(cat("entity ", id, " is unreadable: ", cause.what()));
        }
        arena.reset();
    });
    return rows;
}

/// Depth first, so that one job's rows share few locks. Rows that hold one another are left out.
std::vector<const StoredRow*> holders_first(const std::vector<StoredRow>& rows) {
    std::vector<const StoredRow*> held;
    std::vector<const StoredRow*> pending;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        const bool has_holder = std::ranges::binary_search(rows, row->holder, {}, &StoredRow::id);
        (has_holder ? held : pending).push_back(&*row);
    }
    std::ranges::stable_sort(held, {}, &StoredRow::holder);
    std::vector<const StoredRow*> ordered;
    ordered.reserve(rows.size());
    while (!pending.empty()) {
        const StoredRow* row = ordered.emplace_back(pending.back());
        pending.pop_back();
        const auto children = std::ranges::equal_range(held, row->id, {}, &StoredRow::holder);
        pending.insert(pending.end(), children.begin(), children.end());
    }
    return ordered;
}

void load(const Job& job, const StoredRow& row, const std::string& folder) {
    try {
        job.load(unpack_trusted(row.bytes, job.scratch()));
    } catch (const Refusal& cause) {
        refuse(cause.code(), "cannot load entity ", row.id, " from ", folder, ": ", cause.what());
    }
}

}  // namespace

void restore(const Task& task, const Database& database) {
    const Host host = task.host();
    database.read_resources([&](std::string_view bytes) { host.put_resource(bytes, false); });
    const Position& position = database.position();
    host.resume_journal(position.record, Millis{position.clock_ms}, position.next_id);

    const std::vector<StoredRow> rows = read_rows(database);
    const std::vector<const StoredRow*> ordered = holders_first(rows);
    if (ordered.size() != rows.size()) database.refuse_damaged("some entities hold one another");
    for (std::span rest{ordered}; !rest.empty();) {
        const auto batch = rest.first(std::min(rest.size(), rows_per_job));
        task.run([&](Job& job) {
            for (const StoredRow* row : batch) load(job, *row, database.folder());
        });
        rest = rest.subspan(batch.size());
    }
    if (position.record == 0) {
        host.info("storing a new world in ", database.folder());
    } else {
        host.info("restored ", rows.size(), " entities from ", database.folder());
    }
}

}  // namespace strake::persistence
