#include "restore.hpp"

#include <algorithm>
#include <vector>

#include <strake/api/storage.hpp>
#include <strake/msgpack.hpp>

#include "placeholders.hpp"

namespace strake::persistence {
namespace {

constexpr std::size_t rows_per_job = 512;

struct StoredRow {
    Id id = 0;
    Id holder = 0;
    bool on_demand = false;
    /// Of the subtrees that stay on disk, one more than the one that it is in; else 0.
    std::size_t subtree = 0;
    std::string bytes;
};

/// In id order.
std::vector<StoredRow> read_rows(const Database& database) {
    std::vector<StoredRow> rows;
    Arena arena;
    database.read_rows([&](Id id, std::string_view bytes) {
        try {
            const View row = unpack_trusted(bytes, arena);
            const bool on_demand = row["values"][storage::on_demand.name.view()] == true;
            rows.push_back({id, decode<std::optional<Id>>(row["holder"]).value_or(0), on_demand, 0,
                            std::string{bytes}});
        } catch (const Refusal& cause) {
            database.refuse_damaged(cat("entity ", id, " is unreadable: ", cause.what()));
        }
        arena.reset();
    });
    return rows;
}

/// Depth first, so that one job's rows share few locks. Rows that hold one another are left out.
std::vector<StoredRow*> holders_first(std::vector<StoredRow>& rows) {
    std::vector<StoredRow*> held;
    std::vector<StoredRow*> pending;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        const bool has_holder = std::ranges::binary_search(rows, row->holder, {}, &StoredRow::id);
        (has_holder ? held : pending).push_back(&*row);
    }
    std::ranges::stable_sort(held, {}, &StoredRow::holder);
    std::vector<StoredRow*> ordered;
    ordered.reserve(rows.size());
    while (!pending.empty()) {
        StoredRow* row = ordered.emplace_back(pending.back());
        pending.pop_back();
        const auto children = std::ranges::equal_range(held, row->id, {}, &StoredRow::holder);
        pending.insert(pending.end(), children.begin(), children.end());
    }
    return ordered;
}

void load_row(const Job& job, const StoredRow& row, const std::string& folder) {
    try {
        const View fields = unpack_trusted(row.bytes, job.scratch());
        const std::string_view proto = fields["proto"].as_text();
        if (row.subtree != 0 && !proto.empty()) job.prototype({fields["type"].as_text()}, proto);
        job.load(fields, row.subtree != 0 ? Job::Load::keys_only : Job::Load::stored);
    } catch (const Refusal& cause) {
        refuse(cause.code(), "cannot load entity ", row.id, " from ", folder, ": ", cause.what());
    }
}

/// Says for each row whether it is to be live, or with which entity it stays on disk.
Restored divide(std::vector<StoredRow>& rows, const std::vector<StoredRow*>& ordered) {
    Restored parts;
    for (StoredRow* row : ordered) {
        const auto holder = std::ranges::lower_bound(rows, row->holder, {}, &StoredRow::id);
        if (holder != rows.end() && holder->id == row->holder) row->subtree = holder->subtree;
        if (row->on_demand) {
            parts.on_disk.emplace_back();
            row->subtree = parts.on_disk.size();
        }
        (row->subtree != 0 ? parts.on_disk[row->subtree - 1] : parts.live).push_back(row->id);
    }
    return parts;
}

template <class Element, class Body>
void in_jobs(const Task& task, const std::vector<Element>& all, Body body) {
    for (std::span rest{all}; !rest.empty();) {
        const auto batch = rest.first(std::min(rest.size(), rows_per_job));
        task.run([&](Job& job) {
            for (const Element& each : batch) body(job, each);
        });
        rest = rest.subspan(batch.size());
    }
}

}  // namespace

Restored restore(const Task& task, const Database& database) {
    const Host host = task.host();
    database.read_resources([&](std::string_view bytes) { host.put_resource(bytes, false); });
    const Position& position = database.position();
    host.resume_journal(position.record, Millis{position.clock_ms}, position.next_id,
                        position.random);

    std::vector<StoredRow> rows = read_rows(database);
    const std::vector<StoredRow*> ordered = holders_first(rows);
    if (ordered.size() != rows.size()) database.refuse_damaged("some entities hold one another");
    Restored restored = divide(rows, ordered);
    in_jobs(task, ordered,
            [&](Job& job, const StoredRow* row) { load_row(job, *row, database.folder()); });
    if (position.record == 0) {
        host.info("storing a new world in ", database.folder());
    } else {
        host.info("restored ", restored.live.size(), " entities from ", database.folder(), "; ",
                  rows.size() - restored.live.size(), " more stay there until they are needed");
    }
    return restored;
}

void announce(const Task& task, const Restored& restored) {
    // This reserves the first block of ids.
    task.call(flush_journal);
    in_jobs(task, restored.on_disk, make_placeholder);
    in_jobs(task, restored.live, [](Job& job, Id id) {
        try {
            if (const auto entity = job.find(id)) job.raise(storage::pre_load, *entity);
        } catch (const std::runtime_error& cause) {
            refuse("pre_load_failed", "cannot load entity ", id,
                   ", whose record is kept: ", cause.what());
        }
    });
}

}  // namespace strake::persistence
