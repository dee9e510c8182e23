// The persistence module on a disk that fails while the file named by the setting `switch` exists.
// The file says how: `append` writes half of the bytes, `sync` fails once they are all written.
#include <leveldb/env.h>

#include "storage.hpp"

namespace {
using namespace strake;

class FaultyDisk : public leveldb::EnvWrapper {
public:
    explicit FaultyDisk(std::string switch_path)
        : EnvWrapper(&persistence::system_disk()), switch_path_(std::move(switch_path)) {}

    leveldb::Status NewWritableFile(const std::string& name, leveldb::WritableFile** out) override {
        leveldb::Status status = target()->NewWritableFile(name, out);
        if (status.ok()) *out = new File{*this, *out};
        return status;
    }

private:
    class File : public leveldb::WritableFile {
    public:
        File(const FaultyDisk& disk, WritableFile* real) : disk_(&disk), real_(real) {}

        leveldb::Status Append(const leveldb::Slice& bytes) override {
            // A log record's header is shorter: letting it through makes the tear a deep one.
            if (bytes.size() < 8 || !disk_->fails("append")) return real_->Append(bytes);
            real_->Append({bytes.data(), bytes.size() / 2});
            return leveldb::Status::IOError("No space left on device");
        }
        leveldb::Status Sync() override {
            return disk_->fails("sync") ? leveldb::Status::IOError("Input/output error")
                                        : real_->Sync();
        }
        leveldb::Status Flush() override { return real_->Flush(); }
        leveldb::Status Close() override { return real_->Close(); }

    private:
        const FaultyDisk* disk_;
        std::unique_ptr<WritableFile> real_;
    };

    bool fails(std::string_view step) const {
        std::string chosen;
        return leveldb::ReadFileToString(target(), switch_path_, &chosen).ok() && chosen == step;
    }

    std::string switch_path_;
};

}  // namespace

STRAKE_MODULE(persistence, module) {
    const std::string switch_path = module.resolve_path(module.setting<std::string>("switch", ""));
    persistence::provide_storage(module, module.keep<FaultyDisk>(switch_path));
}
