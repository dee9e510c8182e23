#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include <strake/api/updater.hpp>
#include <strake/client/update.hpp>

namespace strake::client {
namespace {

constexpr int max_chunks_in_flight = 4;
constexpr std::int64_t chunk_size = updater::chunk_size;

/// A file being fetched, beside the place where it will go. Removed unless it is installed.
class Draft {
public:
    Draft(const release::Folder& folder, release::File wanted)
        : wanted_(std::move(wanted)),
          parent_(folder.make_parent(wanted_.path)),
          name_(cat(".update-", ::gettid())) {
        ::unlinkat(parent_.get(), name_.c_str(), 0);
        file_ = Descriptor{
            ::openat(parent_.get(), name_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0644)};
        require(static_cast<bool>(file_));
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { ::unlinkat(parent_.get(), name_.c_str(), 0); }

    const release::File& wanted() const { return wanted_; }

    void write(std::int64_t offset, std::string_view chunk) const {
        if (std::ssize(chunk) != std::min(chunk_size, wanted_.size - offset)) refuse_changed();
        while (!chunk.empty()) {
            const ssize_t written = ::pwrite(file_.get(), chunk.data(), chunk.size(), offset);
            require(written > 0);
            chunk.remove_prefix(static_cast<std::size_t>(written));
            offset += written;
        }
    }

    void install() const {
        if (release::hash_of(file_) != wanted_.hash) refuse_changed();
        require(::fsync(file_.get()) == 0);
        require(::renameat(parent_.get(), name_.c_str(), parent_.get(),
                           release::file_name(wanted_.path).c_str()) == 0);
    }

private:
    void require(bool done) const {
        if (done) return;
        const std::string cause = error_text(errno);
        refuse("unwritable", "cannot write '", wanted_.path, "': ", cause);
    }
    [[noreturn]] void refuse_changed() const {
        refuse("bad_hash", "'", wanted_.path,
               "' is not what the manifest lists; it may just have been replaced, so try again");
    }

    release::File wanted_;
    Descriptor parent_;
    std::string name_;
    Descriptor file_;
};

/// Kept alive by the replies that it waits for.
class Update : public std::enable_shared_from_this<Update> {
public:
    Update(Client& client, std::function<void(const UpdateResult&)> on_done)
        : client_(client), on_done_(std::move(on_done)) {}

    void start(const std::string& folder) {
        call(updater::manifest.name, {}, [this, folder](View manifest) {
            folder_.emplace(folder);
            for (const release::File& file : decode<std::vector<release::File>>(manifest)) {
                const Descriptor present = folder_->open(file.path);
                if (!present || release::hash_of(present) != file.hash) missing_.push_back(file);
            }
        });
    }

private:
    void call(const Name& operation, std::initializer_list<View> args,
              std::function<void(View)> use) {
        ++in_flight_;
        client_.call(operation, args,
                     [self = shared_from_this(), use = std::move(use)](const Reply& reply) {
                         self->resume(reply, use);
                     });
    }

    void resume(const Reply& reply, const std::function<void(View)>& use) {
        --in_flight_;
        if (!result_.failure) result_.failure = reply.failure;
        try {
            if (!result_.failure) {
                use(reply.result);
                advance();
            }
        } catch (const Refusal& cause) {
            result_.failure = {cause.code(), cause.what()};
        }
        if (in_flight_ > 0) return;
        draft_.reset();
        on_done_(result_);
    }

    /// Leaves no call in flight only when all is installed.
    void advance() {
        while (draft_ || next_file_ < missing_.size()) {
            if (!draft_) {
                draft_.emplace(*folder_, missing_[next_file_++]);
                next_offset_ = 0;
            }
            request_chunks();
            if (in_flight_ > 0) return;
            draft_->install();
            result_.installed.push_back(draft_->wanted().path);
            draft_.reset();
        }
    }

    void request_chunks() {
        while (in_flight_ < max_chunks_in_flight && next_offset_ < draft_->wanted().size) {
            const std::int64_t offset = std::exchange(next_offset_, next_offset_ + chunk_size);
            call(updater::read.name, {draft_->wanted().path, offset},
                 [this, offset](View chunk) { draft_->write(offset, chunk.as_bytes()); });
        }
    }

    Client& client_;
    std::function<void(const UpdateResult&)> on_done_;
    std::optional<release::Folder> folder_;
    std::vector<release::File> missing_;
    std::size_t next_file_ = 0;
    std::optional<Draft> draft_;
    std::int64_t next_offset_ = 0;
    int in_flight_ = 0;
    UpdateResult result_;
};

}  // namespace

void update_folder(Client& client, const std::string& folder,
                   std::function<void(const UpdateResult&)> on_done) {
    std::make_shared<Update>(client, std::move(on_done))->start(folder);
}

}  // namespace strake::client
