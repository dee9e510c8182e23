// Brings a subtree from a file into a running world, or a whole world into a new database.
#include <strake/api/storage.hpp>
#include <strake/api/storage/importing.hpp>
#include <strake/msgpack.hpp>

#include "../survey.hpp"
#include "../trails.hpp"
#include "renumbering.hpp"
#include "transfer.hpp"

namespace strake::persistence::transfer {
namespace {

constexpr TaskOperation<Value(std::string, std::optional<Entity>, std::optional<bool>)> import_file{
    "persistence.import",
    {{"path", "holder", "adopt"}, "Make new entities from the export of an entity"}};

/// A subtree comes in one job.
constexpr std::size_t max_subtree_entities = 20'000;
constexpr std::size_t max_subtree_depth = 128;
constexpr std::size_t max_subtree_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_world_bytes = std::size_t{2} << 30U;

/// Claims a unique key for each conserved entity that one import made, for good.
constexpr EntityType receipt_type{"import_receipt"};

/// What this world knows of the entity that a row was exported from.
struct Original {
    bool exists = false;
    Value last_entry{};
};

struct Source {
    const Document* document = nullptr;
    const Declared* declared = nullptr;
    bool foreign = false;
    bool adopted = false;
    /// One for each row.
    std::vector<Original> originals{};
};

std::vector<Original> find_originals(const Snapshot& snapshot, const Document& document) {
    std::vector<Original> originals;
    originals.reserve(document.rows().size());
    for (const View row : document.rows()) {
        const storage::Trail trail = trails::read_trail(snapshot, decode<Id>(row["id"]), {});
        originals.push_back(
            {trail.exists, trail.entries.empty() ? Value{} : trail.entries.back().entry});
    }
    return originals;
}

/// One attempt of the job that imports.
class Import {
public:
    Import(Job& job, const Source& source)
        : job_(&job),
          source_(&source),
          top_(source.document->top().value_or(0)),
          renumbering_{
              source.declared, source.foreign,
              source.foreign ? job.now().count() - (*source.document)["clock"].as_int() : 0} {}

    Value run(std::optional<Entity> holder) {
        if (holder && !holder->exists()) {
            refuse("unknown_entity", "there is no entity ", holder->id(), " to hold it");
        }
        const std::vector<View>& rows = source_->document->rows();
        for (std::size_t at = 0; at < rows.size(); ++at) judge(rows[at], source_->originals[at]);
        for (const auto& [row, verdict] : admitted_) load(row, verdict);
        if (!admitted_.empty()) introduce(holder);
        const bool came = !admitted_.empty() && job_->find(new_id(top_));
        return Value::map({{"entity", came ? View{new_id(top_)} : View{}},
                           {"entities", admitted_.size()},
                           {"left_out", left_out_},
                           {"changed", changed_}});
    }

private:
    Id new_id(Id former) const { return renumbering_.new_ids.at(former); }

    static void report(Value& list, View row, std::string_view why) {
        list.push(Value::map({{"id", row["id"]}, {"proto", row["proto"]}, {"why", why}}));
    }

    std::vector<Id> holders_of(Id id) const {
        std::vector<Id> holders;
        for (Id at = id; at != top_;) {
            at = holder_by_id_.at(at);
            holders.push_back(at);
        }
        if (holders.size() > max_subtree_depth) {
            refuse("too_large", "entity ", id, " is nested more than ", max_subtree_depth, " deep");
        }
        return holders;
    }

    void judge(View row, const Original& original) {
        const auto id = decode<Id>(row["id"]);
        const auto holder = decode<Id>(row["holder"]);
        if (id != top_ && !renumbering_.new_ids.contains(holder)) {
            report(left_out_, row, cat("its holder, ", holder, ", was left out"));
            return;
        }
        holder_by_id_[id] = holder;
        const storage::Candidate candidate{id,
                                           row["type"].as_text(),
                                           row["proto"].as_text(),
                                           row["values"],
                                           holders_of(id),
                                           source_->foreign,
                                           source_->adopted,
                                           original.exists,
                                           original.last_entry};
        storage::Verdict verdict = job_->raise(storage::importing, candidate, storage::Verdict{});
        if (verdict.left_out) {
            report(left_out_, row, verdict.why);
        } else if (verdict.conserved && !redeem(id)) {
            report(left_out_, row, "it has been imported before");
        } else {
            if (!verdict.why.empty()) report(changed_, row, verdict.why);
            renumbering_.new_ids[id] = job_->take_id();
            admitted_.emplace_back(row, std::move(verdict));
        }
    }

    /// False if that has been done before.
    bool redeem(Id id) {
        const std::string key =
            cat("persistence.imported:", (*source_->document)["world"].as_text(), ":", id);
        if (job_->lookup(key)) return false;
        if (!receipt_) {
            receipt_ = job_->create(receipt_type);
            receipt_->set_storage_root();
        }
        receipt_->claim(key);
        return true;
    }

    void load(View row, const storage::Verdict& verdict) {
        const auto id = decode<Id>(row["id"]);
        const bool is_top = id == top_;
        std::vector<std::string> dropped;
        Value values = renumbering_.values_of(row, dropped);
        for (const std::string& what : dropped) {
            report(changed_, row, cat(what, " belongs to another world, and was dropped"));
        }
        for (const auto [name, value] : verdict.values.entries()) values.set(name, value);
        const Value copy =
            Value::map({{"id", new_id(id)},
                        {"type", row["type"]},
                        {"proto", row["proto"]},
                        {"holder", is_top ? Id{0} : new_id(decode<Id>(row["holder"]))},
                        {"slot", is_top ? View{""} : row["slot"]},
                        {"root", row["root"]},
                        {"values", values}});
        try {
            job_->load(job_->scratch().copy(copy), Job::LoadMode::as_new);
        } catch (const Refusal& cause) {
            refuse(cause.code(), "cannot import entity ", id, ": ", cause.what(),
                   cause.code() == "key_taken" ? "; erase the entity that has it first" : "");
        }
    }

    void raise_for_all(const Hook<Entity>& hook) const {
        for (const auto& [row, verdict] : admitted_) {
            if (const auto made = job_->find(new_id(decode<Id>(row["id"]))))
                job_->raise(hook, *made);
        }
    }

    /// Any hook may destroy any of them.
    void introduce(std::optional<Entity> holder) const {
        for (const auto& [row, verdict] : admitted_) {
            const auto id = decode<Id>(row["id"]);
            if (const auto made = job_->find(new_id(id))) job_->raise(storage::imported, *made, id);
        }
        raise_for_all(storage::pre_load);
        const Entity top = job_->entity(new_id(top_));
        if (top.exists()) job_->raise(storage::loaded, top, std::optional<Id>{});
        if (top.exists()) job_->raise(storage::placing, top, holder);
        if (holder && top.exists() && !top.holder()) top.move_to(holder);
        raise_for_all(storage::restored);
    }

    Job* job_;
    const Source* source_;
    Id top_;
    Renumbering renumbering_;
    std::unordered_map<Id, Id> holder_by_id_;
    std::vector<std::pair<View, storage::Verdict>> admitted_;
    std::optional<Entity> receipt_;
    Value left_out_ = Value::list();
    Value changed_ = Value::list();
};

Value import_subtree(const Store& store, const Task& task, const std::string& path,
                     std::optional<Entity> holder, bool adopt) {
    const Declared declared{task};
    const Document document{task, declared, path, max_subtree_bytes};
    if (!document.top()) {
        refuse("whole_world", printable(path), " holds a whole world; start a server on an empty ",
               "data folder with the setting persistence.import instead");
    }
    if (document.rows().size() > max_subtree_entities) {
        refuse("too_large", printable(path), " has ", document.rows().size(),
               " entities, and the limit is ", max_subtree_entities);
    }
    Source source{&document, &declared};
    {
        const Snapshot snapshot = store.snapshot(task);
        source.foreign = document["world"] != snapshot.world_id();
        source.adopted = source.foreign && adopt;
        source.originals = source.foreign ? std::vector<Original>(document.rows().size())
                                          : find_originals(snapshot, document);
    }
    // First, so that no row on disk ever names a resource that is not there.
    for (const auto [hash, bytes] : document["resources"].entries()) {
        task.host().put_resource(bytes.as_bytes(), true);
    }
    return task.run([&](Job& job) {
        return Import{job, source}.run(holder ? std::optional{job.entity(holder->id())}
                                              : std::nullopt);
    });
}

/// So that the rules which the exported world had been through are not applied again.
void write_applied_rules(const Run& run, Batch& batch) {
    const View applied = run.last["migrations"];
    if (!applied.is_nil()) batch.put(migrations_key, pack(applied));
}

}  // namespace

void provide_import(Module& module, Store& store) {
    store.add(write_applied_rules);
    module.define(receipt_type);
    module.declare(storage::importing);
    module.declare(storage::imported);
    module.declare(storage::placing);
    provide_reading(module, import_file,
                    [&store](Task& task, const std::string& path, std::optional<Entity> holder,
                             std::optional<bool> adopt) {
                        return import_subtree(store, task, path, holder, adopt.value_or(false));
                    });
}

void import_world(const Task& task, const std::string& path, Database& database) {
    if (database.position().record != 0) {
        task.host().warn("the setting persistence.import is ignored, since ", database.folder(),
                         " already holds a world");
        return;
    }
    const Document document{task, Declared{task}, path, max_world_bytes};
    if (document.top()) {
        refuse("bad_export", path, " holds entity ", *document.top(), " and not a whole world; ",
               "call persistence.import on a running server instead");
    }
    Value resources = Value::map();
    for (const auto [hash, bytes] : document["resources"].entries()) {
        resources.set(View::bytes(from_hex(hash.as_text())), bytes);
    }
    Arena arena;
    const View record = Scratch{arena}.map({{"number", 1},
                                            {"clock", document["clock"]},
                                            {"next_id", document["next_id"]},
                                            {"random", document["random"]},
                                            {"migrations", document["migrations"]},
                                            {"rows", document["entities"]},
                                            {"resources", resources}});
    database.write({&record.raw(), 1});
    task.host().info("imported ", document.rows().size(), " entities from ", path);
}

}  // namespace strake::persistence::transfer
