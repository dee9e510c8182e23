#include "database.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <random>

#include <dlfcn.h>
#include <fcntl.h>
#include <leveldb/db.h>
#include <leveldb/env.h>
#include <leveldb/write_batch.h>
#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/msgpack.hpp>

#include "open_store.hpp"

namespace strake::persistence {
namespace {

/// Outside the database, since merely opening one rewrites its files.
constexpr const char* format_file = "/FORMAT";
constexpr std::string_view format_prefix = "strake world ";

/// Leaves most of a default limit of 1024 descriptors to players.
constexpr int max_open_files = 128;
/// Far more than a property's value may have, and far less than would exhaust a stack.
constexpr int max_stored_depth = 256;

void check_depth(View value, int depth) {
    if (depth > max_stored_depth) {
        refuse("malformed", "it is nested more than ", max_stored_depth, " deep");
    }
    const std::size_t slots = value.size() * (value.kind() == Kind::map ? 2 : 1);
    for (const View slot : std::span{value.raw().as.items, slots}) {
        if (slot.kind() >= Kind::list) check_depth(slot, depth + 1);
    }
}

[[noreturn]] void damaged(std::string_view folder, std::string_view what) {
    refuse("damaged_world", "the stored world in ", folder, " is damaged: ", what,
           "; restore a backup by starting once with --set persistence.restore=BACKUP, which keeps "
           "this world aside, or move the folder away to start a new world");
}

void check(const leveldb::Status& status, std::string_view folder) {
    if (status.ok()) return;
    if (status.IsIOError()) refuse("disk_error", "cannot use ", folder, ": ", status.ToString());
    damaged(folder, status.ToString());
}

std::string draw_world_id() {
    constexpr std::size_t size = 16;
    std::random_device source;
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(source());
    return to_hex(bytes);
}

std::unique_ptr<leveldb::DB> open_store(leveldb::Env& disk, const std::string& folder,
                                        bool create) {
    leveldb::Options options;
    options.env = &disk;
    options.create_if_missing = create;
    // Otherwise one bad byte in the log silently drops the records around it.
    options.paranoid_checks = true;
    options.max_open_files = max_open_files;
    leveldb::DB* opened = nullptr;
    check(leveldb::DB::Open(options, folder, &opened), folder);
    return std::unique_ptr<leveldb::DB>{opened};
}

std::string packed(const Position& position) {
    return pack(Value::map({{"record", position.record},
                            {"clock", position.clock_ms},
                            {"next_id", position.next_id},
                            {"random", position.random}}));
}

leveldb::WriteOptions synced() {
    leveldb::WriteOptions options;
    options.sync = true;
    return options;
}

leveldb::ReadOptions verified() {
    leveldb::ReadOptions options;
    options.verify_checksums = true;
    options.fill_cache = false;
    return options;
}

void sync_folder(const std::string& folder) {
    const Descriptor opened{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (opened && ::fsync(opened.get()) == 0) return;
    refuse("disk_error", "cannot sync ", folder, ": ", error_text(errno));
}

/// A world appears whole or not at all, so one with files missing is never taken for a new one.
void create_world(leveldb::Env& disk, const std::string& folder) {
    const std::string draft = folder + ".new";
    leveldb::Options options;
    options.env = &disk;
    check(leveldb::DestroyDB(draft, options), draft);
    leveldb::WriteBatch first;
    first.Put(position_key, packed({}));
    first.Put(world_id_key, draw_world_id());
    check(open_store(disk, draft, true)->Write(synced(), &first), draft);
    write_file(draft + format_file, cat(format_prefix, format_version, "\n"));
    check(disk.RenameFile(draft, folder), folder);
    sync_folder(folder + "/..");
}

void check_format(leveldb::Env& disk, const std::string& folder) {
    std::string text;
    check(leveldb::ReadFileToString(&disk, folder + format_file, &text), folder);
    std::int64_t version = 0;
    if (text.starts_with(format_prefix)) {
        std::from_chars(text.data() + format_prefix.size(), text.data() + text.size(), version);
    }
    if (version < 1) damaged(folder, "its FORMAT file names no format");
    if (version <= format_version) return;
    refuse("newer_format", "the stored world in ", folder, " has format ", version,
           ", and this version reads up to ", format_version,
           "; run a newer Strake. Nothing was changed");
}

/// Only the last state of an entity in a run of records is written. Returns the rest of the run.
Run add_changes(std::span<const strake_value> records, leveldb::WriteBatch& batch) {
    Run run{records.back(), {}};
    // Nil stands for a deletion.
    std::vector<std::pair<Id, View>> states;
    for (const View record : records) {
        for (const View row : record["rows"].items()) states.emplace_back(row["id"].as_int(), row);
        for (const View id : record["erased"].items()) states.emplace_back(id.as_int(), View{});
        for (const View note : record["notes"].items()) run.notes.push_back(note);
        for (const auto [hash, resource] : record["resources"].entries()) {
            batch.Put(cat(resource_prefix, hash.as_bytes()),
                      {resource.as_bytes().data(), resource.size()});
        }
    }
    // LevelDB also takes keys faster in order.
    std::ranges::stable_sort(states, {}, &std::pair<Id, View>::first);
    std::string bytes;
    for (std::size_t at = 0; at < states.size(); ++at) {
        const auto [id, row] = states[at];
        if (at + 1 < states.size() && states[at + 1].first == id) continue;
        if (row.is_nil()) {
            batch.Delete(row_key(id));
            continue;
        }
        bytes.clear();
        pack(row, bytes);
        batch.Put(row_key(id), bytes);
    }
    return run;
}

void add_keys(const Batch& keys, leveldb::WriteBatch& batch) {
    for (const auto& [key, value] : keys.changes()) {
        if (value) {
            batch.Put(key, *value);
        } else {
            batch.Delete(key);
        }
    }
}

}  // namespace

std::string id_key(char prefix, Id id) {
    std::string key(1 + sizeof id, prefix);
    for (std::size_t at = sizeof id; at > 0; --at, id >>= 8U) key[at] = static_cast<char>(id);
    return key;
}

Id id_in_key(std::string_view key) {
    Id id = 0;
    for (const char byte : key.substr(1, sizeof id))
        id = (id << 8U) | static_cast<unsigned char>(byte);
    return id;
}

View unpack_stored(std::string_view bytes, Scratch scratch) {
    const View value = unpack_trusted(bytes, scratch);
    if (value.kind() >= Kind::list) check_depth(value, 1);
    return value;
}

void check_status(const leveldb::Status& status, std::string_view folder) {
    check(status, folder);
}

std::string pack_position(const Position& position) {
    return packed(position);
}

Position unpack_position(const std::optional<std::string>& bytes, std::string_view folder) {
    if (!bytes) damaged(folder, "its position is missing");
    try {
        const Value stored = unpack(*bytes);
        return {static_cast<std::uint64_t>(stored["record"].as_int()), stored["clock"].as_int(),
                static_cast<Id>(stored["next_id"].as_int()), stored["random"]};
    } catch (const Refusal& cause) {
        damaged(folder, cat("its position is unreadable: ", cause.what()));
    }
}

std::optional<std::string> Batch::get(std::string_view key) const {
    const auto changed = changes_.find(key);
    return changed != changes_.end() ? changed->second : database_->get(key);
}

leveldb::Env& system_disk() {
    // LevelDB starts a thread that never ends, so its library must outlive this module.
    Dl_info library{};
    if (::dladdr(reinterpret_cast<const void*>(&leveldb::Env::Default), &library) == 0 ||
        ::dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) {
        throw std::runtime_error("cannot keep the LevelDB library loaded");
    }
    return *leveldb::Env::Default();
}

Database::Database(leveldb::Env& disk, std::string folder, IfAbsent if_absent)
    : folder_(std::move(folder)) {
    if (if_absent == IfAbsent::create && !disk.FileExists(folder_)) create_world(disk, folder_);
    check_format(disk, folder_);
    store_ = open_store(disk, folder_, false);
    position_ = unpack_position(get(position_key), folder_);
    shared_ = std::make_shared<OpenStore>(*store_, folder_);
}

Database::~Database() {
    shared_->close();
}

void Database::refuse_damaged(std::string_view what) const {
    damaged(folder_, what);
}

std::optional<std::string> Database::get(std::string_view key) const {
    std::string bytes;
    const leveldb::Status status = store_->Get(verified(), {key.data(), key.size()}, &bytes);
    if (status.IsNotFound()) return std::nullopt;
    check(status, folder_);
    return bytes;
}

void Database::scan(char prefix,
                    const std::function<void(std::string_view, std::string_view)>& visit) const {
    const leveldb::Slice start{&prefix, 1};
    const std::unique_ptr<leveldb::Iterator> at{store_->NewIterator(verified())};
    for (at->Seek(start); at->Valid() && at->key().starts_with(start); at->Next()) {
        visit({at->key().data() + 1, at->key().size() - 1},
              {at->value().data(), at->value().size()});
    }
    check(at->status(), folder_);
}

std::optional<std::string> Database::read_row(Id id) const {
    return get(row_key(id));
}

void Database::read_resources(const std::function<void(std::string_view)>& visit) const {
    scan(resource_prefix, [&](std::string_view /*hash*/, std::string_view bytes) { visit(bytes); });
}

void Database::amend(const Batch& changes) {
    leveldb::WriteBatch batch;
    add_keys(changes, batch);
    check(store_->Write(synced(), &batch), folder_);
}

void Database::write(std::span<const strake_value> records) {
    const View last = records.back();
    const Position reached{static_cast<std::uint64_t>(last["number"].as_int()),
                           last["clock"].as_int(), static_cast<Id>(last["next_id"].as_int()),
                           last["random"]};
    if (reached.record != position_.record + records.size()) {
        refuse_damaged(cat("it ends at record ", position_.record, ", but record ",
                           reached.record - records.size(), " had been stored"));
    }
    leveldb::WriteBatch batch;
    const Run run = add_changes(records, batch);
    Batch keys{*this};
    for (const Scribe& scribe : scribes_) scribe(run, keys);
    add_keys(keys, batch);
    batch.Put(position_key, packed(reached));
    check(store_->Write(synced(), &batch), folder_);
    position_ = reached;
}

}  // namespace strake::persistence
