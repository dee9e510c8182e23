#include "damage.hpp"

#include <algorithm>
#include <unordered_set>

#include <strake/api/storage.hpp>
#include <strake/msgpack.hpp>

namespace strake::persistence {
namespace {

constexpr std::int64_t usual_damage_limit = 20;
constexpr std::int64_t highest_damage_limit = 1'000'000'000;
constexpr std::uint32_t usual_damage_page = 100;
constexpr std::uint32_t largest_damage_page = 1000;

/// A journal note `{set_aside: {id: reason}}`.
constexpr std::string_view set_aside_note = "set_aside";

constexpr TaskOperation<Value(std::optional<Id>, std::optional<std::uint32_t>)> list_damaged{
    "storage.damaged", {{"after", "limit"}, "The records that have been set aside, in id order"}};

void expect_field(View row, std::string_view field, Kind kind) {
    if (row[field].kind() == kind) return;
    refuse("bad_row", "its '", field, "' is ", name_of(row[field].kind()), ", not ", name_of(kind));
}

bool has_changed_type(const Job& job, std::string_view property, View value) {
    try {
        const Kind declared = job.declaration(Name{property}).kind;
        return declared != Kind::nil && declared != value.kind();
    } catch (const Refusal&) {
        return false;
    }
}

/// Returns why the kernel refuses the row, or "" if it is loaded.
std::string offer_row(const Job& job, View row) {
    try {
        job.load(row);
        return "";
    } catch (const Refusal& cause) {
        if (cause.code() == "unknown_prototype" || job.find(decode<Id>(row["id"]))) throw;
        for (const auto [name, value] : row["values"].entries()) {
            if (has_changed_type(job, name.as_text(), value)) throw;
        }
        return cause.what();
    }
}

/// Returns why there is no row, or "" and the row.
std::pair<std::string, View> read_offered(const Job& job, Id id, View bytes) {
    if (bytes.is_nil()) return {"its record is missing", {}};
    try {
        return {"", check_shape(id, bytes.as_bytes(), job.scratch())};
    } catch (const Refusal& cause) {
        return {cause.what(), {}};
    }
}

/// So that its row no longer names a holder that may be salvaged later.
void store_again(Entity root) {
    root.set_storage_root(false);
    root.set_storage_root(true);
}

void report_set_aside(const Job& job, std::span<const Id> ids, View aside) {
    for (const auto [id, reason] : aside.entries()) {
        job.host().error("entity ", id.as_int(), " is set aside: ", reason.as_text());
    }
    for (const Id id : ids.subspan(1)) {
        if (aside.find(id).is_nil() && !job.entity(id).holder()) store_again(job.entity(id));
    }
    job.note(Value::map({{set_aside_note, aside}}));
    job.add(damaged_records, static_cast<std::int64_t>(aside.size()));
}

void heed_damage_notes(const Run& run, Batch& batch) {
    for (const View note : run.notes) {
        if (note.kind() != Kind::map || note[set_aside_note].kind() != Kind::map) continue;
        for (const auto [id, reason] : note[set_aside_note].entries()) {
            if (id.kind() != Kind::integer || reason.kind() != Kind::text) continue;
            set_aside(batch, static_cast<Id>(id.as_int()), reason.as_text());
        }
    }
}

Value describe_set_aside(Id id, std::string_view stored) {
    Value entry = Value::map({{"id", id}, {"bytes", View::bytes(stored)}});
    try {
        const Value kept = unpack(stored);
        entry.set("reason", kept["reason"]);
        entry.set("bytes", kept["bytes"]);
        entry.set("row", unpack(kept["bytes"].as_bytes()));
        entry.erase("bytes");
        return entry;
    } catch (const Refusal&) {
        return entry;
    }
}

}  // namespace

std::size_t damage_limit(Module& module) {
    return static_cast<std::size_t>(
        module.setting("max_damaged", usual_damage_limit, 0, highest_damage_limit));
}

View check_shape(Id id, std::string_view bytes, Scratch scratch) {
    View row;
    try {
        row = unpack_stored(bytes, scratch);
        row.expect(Kind::map);
    } catch (const Refusal& cause) {
        refuse("bad_row", "it is unreadable: ", cause.what());
    }
    if (row["id"] != id) refuse("bad_row", "its 'id' is not that of its key");
    for (const char* field : {"type", "proto", "slot"}) expect_field(row, field, Kind::text);
    expect_field(row, "holder", Kind::integer);
    expect_field(row, "root", Kind::boolean);
    expect_field(row, "values", Kind::map);
    if (row["holder"].as_int() < 0) refuse("bad_row", "its 'holder' is negative");
    for (const auto [name, value] : row["values"].entries()) name.as_text();
    for (const auto [key, present] : row["values"]["kernel.keys"].entries()) key.as_text();
    return row;
}

bool stands_alone(View row) {
    return row["root"].as_bool() || row["values"][storage::on_demand.name.view()] == true;
}

Value without_holder(View row) {
    Value detached = row;
    detached.set("holder", 0);
    detached.set("slot", "");
    return detached;
}

std::string held_by_damaged(Id holder) {
    return cat("its holder, entity ", holder, ", is set aside");
}

void set_aside(Batch& batch, Id id, std::string_view reason) {
    const std::string key = id_key(set_aside_prefix, id);
    const std::string bytes = batch.get(row_key(id)).value_or("");
    if (bytes.empty() && batch.get(key)) return;
    batch.put(key, pack(Value::map({{"reason", reason}, {"bytes", View::bytes(bytes)}})));
    batch.erase(row_key(id));
}

std::optional<Id> load_sound_rows(const Job& job, std::span<const Id> ids, View rows,
                                  std::size_t limit) {
    std::optional<Id> former_holder;
    std::unordered_set<Id> loaded;
    Value aside = Value::map();
    std::size_t damaged = 0;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        auto [reason, row] = read_offered(job, ids[at], rows.at(at));
        if (!reason.empty()) {
            aside.set(ids[at], printable(reason));
            ++damaged;
            continue;
        }
        const Id holder = decode<Id>(row["holder"]);
        if (loaded.contains(holder)) {
            reason = offer_row(job, row);
        } else if (at == 0 || stands_alone(row)) {
            if (at == 0 && holder != 0) former_holder = holder;
            reason = offer_row(job, without_holder(row));
        } else if (!aside.find(holder).is_nil()) {
            aside.set(ids[at], held_by_damaged(holder));
            continue;
        } else {
            reason = cat("its holder, entity ", holder, ", is not stored with it");
        }
        if (reason.empty()) {
            loaded.insert(ids[at]);
        } else {
            aside.set(ids[at], printable(reason));
            ++damaged;
        }
    }
    if (damaged > limit) {
        refuse("damaged_world", damaged, " of its records are damaged, and the setting ",
               "persistence.max_damaged allows ", limit);
    }
    if (aside.size() > 0) report_set_aside(job, ids, aside);
    return former_holder;
}

void provide_damage(Module& module, Store& store) {
    module.declare(damaged_records);
    store.add(heed_damage_notes);
    provide_reading(
        module, list_damaged,
        [&store](Task& task, std::optional<Id> after, std::optional<std::uint32_t> limit) {
            const std::size_t most =
                std::min(limit.value_or(usual_damage_page), largest_damage_page);
            Value entries = Value::list();
            store.snapshot(task).scan(
                {&set_aside_prefix, 1},
                [&](std::string_view key, std::string_view stored) {
                    if (entries.size() == most) return false;
                    entries.push(describe_set_aside(id_in_key(key), stored));
                    return true;
                },
                id_key(set_aside_prefix, after.value_or(0) + 1));
            return entries;
        });
}

}  // namespace strake::persistence
