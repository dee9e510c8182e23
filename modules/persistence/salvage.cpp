// Brings a record that was set aside back into the world.
#include <map>
#include <mutex>

#include <strake/api/storage.hpp>
#include <strake/msgpack.hpp>

#include "damage.hpp"

namespace strake::persistence {
namespace {

/// A journal note `{salvaged: [id]}`.
constexpr std::string_view salvaged_note = "salvaged";

constexpr TaskOperation<std::vector<Id>(Id, Id)> salvage_record{
    "storage.salvage",
    {{"id", "holder"}, "Put a sound record that was set aside, and what it held, into a holder"}};

Value set_aside_row(Id id, std::string_view stored) {
    Arena arena;
    const Value entry = unpack(stored);
    return check_shape(id, entry["bytes"].as_bytes(), arena);
}

/// Holders first. What is unreadable below `top` stays where it is.
std::vector<Value> salvageable_rows(const Snapshot& snapshot, Id top) {
    const auto stored = snapshot.get(id_key(set_aside_prefix, top));
    if (!stored) refuse("unknown_entity", "entity ", top, " is not set aside");
    std::vector<Value> rows{set_aside_row(top, *stored)};
    std::multimap<Id, Value> by_holder;
    snapshot.scan({&set_aside_prefix, 1}, [&](std::string_view key, std::string_view entry) {
        if (id_in_key(key) == top) return true;
        try {
            Value row = set_aside_row(id_in_key(key), entry);
            const Id holder = decode<Id>(row["holder"]);
            by_holder.emplace(holder, std::move(row));
            return true;
        } catch (const Refusal&) {
            return true;
        }
    });
    for (std::size_t next = 0; next < rows.size(); ++next) {
        const auto [first, last] = by_holder.equal_range(decode<Id>(rows[next]["id"]));
        for (auto held = first; held != last; ++held) rows.push_back(std::move(held->second));
    }
    rows.front().set("holder", 0);
    return rows;
}

std::vector<Id> put_back(const Job& job, const std::vector<Value>& rows, Entity holder) {
    if (!holder.stored()) refuse("not_stored", "entity ", holder.id(), " is not stored");
    std::vector<Id> ids;
    ids.reserve(rows.size());
    for (const Value& row : rows) {
        job.load(row, Job::LoadMode::as_new);
        ids.push_back(decode<Id>(row["id"]));
    }
    const Entity top = job.entity(ids.front());
    top.move_to(holder, Name{rows.front()["slot"].as_text()});
    top.set_storage_root(rows.front()["root"].as_bool());
    for (const Hook<Entity>* hook : {&storage::pre_load, &storage::restored}) {
        for (const Id id : ids) {
            if (const auto entity = job.find(id)) job.raise(*hook, *entity);
        }
    }
    job.note(Value::map({{salvaged_note, to_value(ids)}}));
    job.add(damaged_records, -static_cast<std::int64_t>(ids.size()));
    return ids;
}

void heed_salvage_notes(const Run& run, Batch& batch) {
    for (const View note : run.notes) {
        if (note.kind() != Kind::map || note[salvaged_note].kind() != Kind::list) continue;
        for (const View id : note[salvaged_note].items()) {
            if (id.kind() != Kind::integer) continue;
            batch.erase(id_key(set_aside_prefix, static_cast<Id>(id.as_int())));
        }
    }
}

}  // namespace

void provide_salvage(Module& module, Store& store) {
    store.add(heed_salvage_notes);
    auto& one_at_a_time = module.keep<std::mutex>();
    provide_reading(module, salvage_record, [&store, &one_at_a_time](Task& task, Id id, Id holder) {
        // The next caller's snapshot then lacks what this one has put back.
        const std::lock_guard lock{one_at_a_time};
        const std::vector<Value> rows = salvageable_rows(store.snapshot(task), id);
        return task.run([&](Job& job) { return put_back(job, rows, job.entity(holder)); });
    });
}

}  // namespace strake::persistence
