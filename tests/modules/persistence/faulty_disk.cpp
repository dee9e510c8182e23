// The persistence module on a disk that fails. Its settings:
//
//   switch         A file. While it exists it says what fails: `append` writes half of the bytes,
//                  `sync` fails once they are all written, `read` fails every read of a table.
//   short_writes   One append in so many writes a part of its bytes, and fails.
//   failed_syncs   One sync in so many fails.
//   lose_unsynced  The next process finds each file cut somewhere after its last sync.
//   seed           Decides these three.
//
// Chance spares the first opening, so that a start or a swap succeeds.
#include <atomic>
#include <filesystem>
#include <mutex>
#include <random>
#include <sstream>

#include <leveldb/env.h>
#include <unistd.h>

#include <strake/files.hpp>

#include "storage.hpp"

namespace {
using namespace strake;
using leveldb::Status;
namespace fs = std::filesystem;

/// Lies beside a file that has unsynced bytes, and holds the writer's process id and synced size.
constexpr const char* unsynced_suffix = ".unsynced";

class FaultyDisk : public leveldb::EnvWrapper {
public:
    explicit FaultyDisk(Module& module)
        : EnvWrapper(&persistence::system_disk()),
          folder_(module.data_folder() + "/world/"),
          switch_path_(module.resolve_path(module.setting<std::string>("switch", ""))),
          short_writes_(module.setting<std::uint32_t>("short_writes", 0)),
          failed_syncs_(module.setting<std::uint32_t>("failed_syncs", 0)),
          lose_unsynced_(module.setting("lose_unsynced", false)),
          chance_(module.setting<std::uint32_t>("seed", 1)) {}

    Status NewWritableFile(const std::string& name, leveldb::WritableFile** out) override {
        Status status = target()->NewWritableFile(name, out);
        if (status.ok()) *out = new File{*this, name, *out};
        return status;
    }

    Status NewRandomAccessFile(const std::string& name, leveldb::RandomAccessFile** out) override {
        Status status = target()->NewRandomAccessFile(name, out);
        if (status.ok()) *out = new Table{*this, *out};
        return status;
    }

    /// The first thing that opening a database does.
    Status LockFile(const std::string& name, leveldb::FileLock** out) override {
        Status status = target()->LockFile(name, out);
        if (status.ok() && lose_unsynced_ && name.starts_with(folder_)) cut_unsynced();
        return status;
    }

private:
    class File : public leveldb::WritableFile {
    public:
        File(FaultyDisk& disk, std::string name, WritableFile* real)
            : disk_(&disk),
              name_(std::move(name)),
              in_world_(name_.starts_with(disk.folder_)),
              real_(real) {}

        Status Append(const leveldb::Slice& bytes) override {
            if (in_world_ && disk_->lose_unsynced_ && !std::exchange(marked_, true)) {
                leveldb::WriteStringToFile(disk_->target(), cat(::getpid(), " ", size_),
                                           name_ + unsynced_suffix);
            }
            std::size_t taken = bytes.size();
            // A log record's header is shorter: letting it through makes the tear a deep one.
            if (taken >= 8 && disk_->fails("append")) {
                taken /= 2;
            } else if (taken > 0 && in_world_ && disk_->strikes(disk_->short_writes_)) {
                taken = disk_->below(taken);
            }
            size_ += taken;
            const Status status = real_->Append({bytes.data(), taken});
            return taken == bytes.size() ? status : Status::IOError("No space left on device");
        }
        Status Sync() override {
            if (disk_->fails("sync") || (in_world_ && disk_->strikes(disk_->failed_syncs_))) {
                return Status::IOError("Input/output error");
            }
            Status status = real_->Sync();
            if (!status.ok()) return status;
            if (std::exchange(marked_, false)) disk_->RemoveFile(name_ + unsynced_suffix);
            if (in_world_ && name_.ends_with(".log")) disk_->armed_ = true;
            return status;
        }
        Status Flush() override { return real_->Flush(); }
        Status Close() override { return real_->Close(); }

    private:
        FaultyDisk* disk_;
        std::string name_;
        bool in_world_;
        bool marked_ = false;
        std::size_t size_ = 0;
        std::unique_ptr<WritableFile> real_;
    };

    class Table : public leveldb::RandomAccessFile {
    public:
        Table(const FaultyDisk& disk, RandomAccessFile* real) : disk_(&disk), real_(real) {}

        Status Read(std::uint64_t offset, std::size_t size, leveldb::Slice* out,
                    char* scratch) const override {
            return disk_->fails("read") ? Status::IOError("Input/output error")
                                        : real_->Read(offset, size, out, scratch);
        }

    private:
        const FaultyDisk* disk_;
        std::unique_ptr<RandomAccessFile> real_;
    };

    bool fails(std::string_view step) const {
        std::string chosen;
        return leveldb::ReadFileToString(target(), switch_path_, &chosen).ok() && chosen == step;
    }

    std::size_t below(std::size_t limit) {
        const std::lock_guard lock{mutex_};
        return chance_() % limit;
    }

    bool strikes(std::uint32_t one_in) { return armed_ && one_in != 0 && below(one_in) == 0; }

    /// What this process wrote is still in the system's cache.
    void cut_unsynced() {
        std::vector<std::string> names;
        GetChildren(folder_, &names);
        for (const std::string& name : names) {
            if (!name.ends_with(unsynced_suffix)) continue;
            std::istringstream mark{read_file(folder_ + name, 64)};
            pid_t writer = 0;
            std::size_t synced = 0;
            const bool whole = static_cast<bool>(mark >> writer >> synced);
            if (writer == ::getpid()) continue;
            const fs::path file = fs::path{folder_ + name}.replace_extension();
            if (whole && fs::exists(file) && fs::file_size(file) > synced) {
                fs::resize_file(file, synced + below(fs::file_size(file) - synced));
            }
            RemoveFile(folder_ + name);
        }
    }

    std::string folder_;
    std::string switch_path_;
    std::uint32_t short_writes_;
    std::uint32_t failed_syncs_;
    bool lose_unsynced_;
    std::atomic<bool> armed_ = false;
    std::mutex mutex_;
    std::mt19937_64 chance_;
};

}  // namespace

STRAKE_MODULE(persistence, module) {
    persistence::provide_storage(module, module.keep<FaultyDisk>(module));
}
