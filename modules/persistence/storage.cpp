#include "storage.hpp"

#include <optional>

#include <malloc.h>

#include "backups/backups.hpp"
#include "collections.hpp"
#include "placeholders.hpp"
#include "restore.hpp"
#include "store.hpp"
#include "trails.hpp"
#include "transfer/transfer.hpp"
#include "writer.hpp"

namespace strake::persistence {
namespace {

constexpr std::int64_t hand_over_version = 1;

class Keeper {
public:
    Keeper(leveldb::Env& disk, std::string folder, Store& store, const Repairs& repairs)
        : disk_(&disk), folder_(std::move(folder)), store_(&store), repairs_(&repairs) {}

    /// The export that a new world is made from, if any.
    std::string import_path;

    void start(const Task& task, View state) {
        std::unique_ptr<Database> database;
        std::optional<Restored> restored;
        if (state.is_nil()) {
            database = repairs_->dry_run ? reopen() : open(Database::IfAbsent::create);
            if (!import_path.empty()) transfer::import_world(task, import_path, *database);
            restored = restore(task, *database, *repairs_);
            // The rows that were read took more memory than their entities do.
            ::malloc_trim(0);
        } else if (must_prove_itself(state)) {
            database = reopen();
        }
        writer_.emplace(
            task.host(), std::move(database), [this] { return reopen(); },
            decode<std::optional<Requests>>(state["requests"]).value_or(Requests{}));
        try {
            if (restored) announce(task, *restored);
        } catch (...) {
            writer_.reset();
            throw;
        }
        has_run_ = true;
    }

    Value stop() {
        const bool disk_works = writer_ && writer_->stop();
        const Value requests = writer_ ? to_value(writer_->requests()) : Value{};
        writer_.reset();
        return Value::map(
            {{"version", hand_over_version}, {"disk_works", disk_works}, {"requests", requests}});
    }

private:
    std::unique_ptr<Database> open(Database::IfAbsent if_absent) const {
        auto database = std::make_unique<Database>(*disk_, folder_, if_absent);
        store_->attach(*database);
        return database;
    }
    std::unique_ptr<Database> reopen() const { return open(Database::IfAbsent::refuse); }

    /// A new version that cannot open a working database fails its swap. The version to go back to
    /// must not fail, nor one that takes over during an outage: their writers keep trying.
    bool must_prove_itself(View state) const {
        if (has_run_) return false;
        if (state["version"] != hand_over_version) {
            refuse("bad_hand_over", "cannot take over from a persistence module whose state has ",
                   "version ", to_json(state["version"]), "; restart the server instead");
        }
        return state["disk_works"].as_bool();
    }

    leveldb::Env* disk_;
    std::string folder_;
    Store* store_;
    const Repairs* repairs_;
    bool has_run_ = false;
    std::optional<Writer> writer_;
};

}  // namespace

void provide_storage(Module& module, leveldb::Env& disk) {
    auto& store = module.keep<Store>();
    const Repairs& repairs = provide_repairs(module, store);
    auto& keeper = module.keep<Keeper>(disk, module.data_folder() + "/world", store, repairs);
    module.provide_storage();
    module.declare(storage_failures);
    provide_residence(module);
    collections::provide_collections(module);
    trails::provide_trails(module, store);
    transfer::provide_export(module, store);
    transfer::provide_import(module, store);
    if (const auto path = module.setting<std::string>("import", "");
        !path.empty() && !repairs.dry_run) {
        keeper.import_path = module.resolve_path(path);
    }
    const auto restore_backup = provide_backups(module, store);
    module.on_start([&keeper, restore_backup](Task& task, View state) {
        if (state.is_nil()) restore_backup(task);
        keeper.start(task, state);
    });
    module.on_stop([&keeper](Task& /*task*/, bool /*handing_over*/) { return keeper.stop(); });
}

}  // namespace strake::persistence
