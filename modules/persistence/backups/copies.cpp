#include "copies.hpp"

#include <set>

#include <leveldb/env.h>

#include <strake/failure.hpp>

#include "../database.hpp"
#include "manifest.hpp"

namespace strake::persistence {
namespace {

constexpr std::size_t copy_batch_size = std::size_t{1} << 20U;

leveldb::Options copy_options(leveldb::Env& disk) {
    leveldb::Options options;
    options.env = &disk;
    options.paranoid_checks = true;
    // Keys pass in order, so LevelDB's least is enough.
    options.max_open_files = 0;
    return options;
}

void check_written(const leveldb::Status& status) {
    if (!status.ok()) refuse("unwritable", "cannot write the copy: ", status.ToString());
}

/// Shows the files of `below` in whatever folder is opened. Only reads are redirected.
class Overlay : public leveldb::EnvWrapper {
public:
    explicit Overlay(fs::path below) : EnvWrapper(&system_disk()), below_(std::move(below)) {}

    leveldb::Status NewSequentialFile(const std::string& name,
                                      leveldb::SequentialFile** out) override {
        return target()->NewSequentialFile(find(name), out);
    }
    leveldb::Status NewRandomAccessFile(const std::string& name,
                                        leveldb::RandomAccessFile** out) override {
        return target()->NewRandomAccessFile(find(name), out);
    }
    leveldb::Status GetFileSize(const std::string& name, std::uint64_t* out) override {
        return target()->GetFileSize(find(name), out);
    }
    bool FileExists(const std::string& name) override { return target()->FileExists(find(name)); }
    leveldb::Status GetChildren(const std::string& folder, std::vector<std::string>* out) override {
        std::set<std::string> names;
        for (const std::string& layer : {folder, below_.string()}) {
            leveldb::Status status = target()->GetChildren(layer, out);
            if (!status.ok()) return status;
            names.insert(out->begin(), out->end());
        }
        out->assign(names.begin(), names.end());
        return leveldb::Status::OK();
    }

private:
    std::string find(const std::string& name) const {
        return target()->FileExists(name) ? name : (below_ / fs::path{name}.filename()).string();
    }

    fs::path below_;
};

}  // namespace

NewDatabase::NewDatabase(const fs::path& folder) {
    leveldb::Options options = copy_options(system_disk());
    options.create_if_missing = true;
    options.error_if_exists = true;
    leveldb::DB* opened = nullptr;
    check_written(leveldb::DB::Open(options, folder, &opened));
    db_.reset(opened);
}

void NewDatabase::put(std::string_view key, std::string_view value) {
    batch_.Put({key.data(), key.size()}, {value.data(), value.size()});
    if (batch_.ApproximateSize() >= copy_batch_size) write_batch();
}

void NewDatabase::write_batch() {
    check_written(db_->Write({}, &batch_));
    batch_.Clear();
}

void NewDatabase::close() {
    write_batch();
    // This moves the log into a table, where a cut or a lost file is noticed. No key is in range,
    // so nothing else is rewritten.
    const leveldb::Slice none;
    db_->CompactRange(&none, &none);
    // Fails if that did.
    write_batch();
    db_.reset();
}

leveldb::Status read_untouched(const fs::path& folder, const fs::path& scratch,
                               const VisitKey& visit) {
    const Draft above{scratch / "unpublished"};
    Overlay disk{folder};
    leveldb::DB* opened = nullptr;
    leveldb::Status status = leveldb::DB::Open(copy_options(disk), above.path(), &opened);
    if (!status.ok()) return status;
    const std::unique_ptr<leveldb::DB> db{opened};
    leveldb::ReadOptions options;
    options.verify_checksums = true;
    options.fill_cache = false;
    const std::unique_ptr<leveldb::Iterator> at{db->NewIterator(options)};
    for (at->SeekToFirst(); at->Valid(); at->Next()) {
        visit({at->key().data(), at->key().size()}, {at->value().data(), at->value().size()});
    }
    return at->status();
}

std::string copy_small_file(const fs::path& from, const fs::path& to) {
    const std::string bytes = read_file(from, max_copied_size);
    write_file(to, bytes, 0600);
    fs::permissions(to, fs::status(from).permissions());
    return Digest::of(bytes);
}

}  // namespace strake::persistence
