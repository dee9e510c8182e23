#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <system_error>

#include <strake/api/updater.hpp>
#include <strake/client/update.hpp>

#include "install.hpp"

namespace strake::client {
namespace {

/// Leaves most of the server's `max_calls` to the game.
constexpr std::size_t max_chunks_in_flight = 4;
/// A download that a crash damaged, or a release that the server has dropped, starts it over.
constexpr int max_update_rounds = 3;
/// Within the least `login_seconds` that a server can have.
constexpr Millis sign_of_life_interval{500};
constexpr std::int64_t update_chunk_size = updater::chunk_size;

/// Shared with the client's callback, which may outlive the Update.
using Awaited = std::shared_ptr<std::optional<Reply>>;

Awaited ask_for(Client& client, const Name& operation, std::initializer_list<View> args) {
    auto awaited = std::make_shared<std::optional<Reply>>();
    client.call(operation, args, [awaited](const Reply& reply) { *awaited = reply; });
    return awaited;
}

View result_of(const Awaited& awaited) {
    const Reply& reply = **awaited;
    if (reply.failure) refuse(reply.failure->code, reply.failure->message);
    return reply.result;
}

/// Fills the install's downloads. Chunks are written in order, so a file's size is its progress.
class Download {
public:
    Download(Client& client, const Install& install, std::vector<release::File> files)
        : client_(client), install_(install), files_(std::move(files)) {
        offsets_.reserve(files_.size());
        for (const release::File& file : files_) {
            offsets_.push_back(install_.downloaded(file));
            wanted_ += file.size - offsets_.back();
        }
    }

    const std::vector<release::File>& files() const { return files_; }
    std::int64_t wanted() const { return wanted_; }
    std::int64_t fetched() const { return fetched_; }

    /// Whether all has come.
    bool advance() {
        for (; !chunks_.empty() && *chunks_.front().reply; chunks_.pop_front()) {
            store(chunks_.front());
        }
        while (next_ < files_.size() && chunks_.size() < max_chunks_in_flight) {
            const release::File& file = files_[next_];
            std::int64_t& offset = offsets_[next_];
            if (offset >= file.size) {
                ++next_;
                continue;
            }
            chunks_.push_back(
                {&file, offset,
                 ask_for(client_, updater::read.name, {View::bytes(file.hash.data), offset})});
            offset += std::min(update_chunk_size, file.size - offset);
        }
        return chunks_.empty();
    }

private:
    struct Chunk {
        const release::File* file;
        std::int64_t offset;
        Awaited reply;
    };

    void store(const Chunk& chunk) {
        const std::string_view bytes = result_of(chunk.reply).as_bytes();
        if (std::ssize(bytes) != std::min(update_chunk_size, chunk.file->size - chunk.offset)) {
            refuse("bad_hash", "'", chunk.file->path,
                   "' has not the size that the publisher signed");
        }
        install_.write(*chunk.file, chunk.offset, bytes);
        fetched_ += std::ssize(bytes);
    }

    Client& client_;
    const Install& install_;
    std::vector<release::File> files_;
    std::vector<std::int64_t> offsets_;
    std::size_t next_ = 0;
    std::deque<Chunk> chunks_;
    std::int64_t wanted_ = 0;
    std::int64_t fetched_ = 0;
};

}  // namespace

class Update::Run {
public:
    Run(Client& client, UpdateOptions options) : client_(client), options_(std::move(options)) {}
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() {
        given_up_ = true;
        if (work_.valid()) work_.wait();
    }

    void service() {
        try {
            while (advance()) {
            }
        } catch (const Refusal& cause) {
            const bool may_pass = cause.code() == "bad_hash" || cause.code() == "unknown_file";
            if (may_pass && ++rounds_ < max_update_rounds) {
                ask();
            } else {
                fail({cause.code(), cause.what()});
            }
        } catch (const std::system_error& cause) {
            fail({"unwritable", cause.what()});
        }
    }

    Stage stage = Stage::asking;
    std::optional<Failure> failure;
    std::int64_t fetched = 0;
    std::int64_t wanted = 0;
    std::vector<std::string> changed;

private:
    /// Whether it has got to another stage.
    bool advance() {
        const Stage before = stage;
        if (stage == Stage::asking) get_manifest();
        if (stage == Stage::checking && work_has_ended()) {
            download_.emplace(client_, *install_, std::move(missing_));
            wanted = fetched + download_->wanted();
            stage = Stage::fetching;
        }
        if (stage == Stage::fetching) get_files();
        if (stage == Stage::installing && work_has_ended()) {
            changed = install_->differing();
            end(Stage::done);
        }
        if (stage == Stage::checking || stage == Stage::installing) show_life();
        return stage != before;
    }

    /// Only bulk replies put off the time to log in, and hashing a large install can outlast it.
    /// So this reads the nothing at the manifest's end now and then.
    void show_life() {
        const LocalClock::time_point now = LocalClock::now();
        if (now - life_shown_ < sign_of_life_interval || (sign_of_life_ && !*sign_of_life_)) return;
        life_shown_ = now;
        sign_of_life_ = ask_for(client_, updater::read.name,
                                {View::bytes(manifest_.hash.data), manifest_.size});
    }

    void ask() {
        download_.reset();
        latest_ = ask_for(client_, updater::latest.name, {options_.platform});
        stage = Stage::asking;
    }

    void get_manifest() {
        if (!install_) {
            key_ = from_hex(options_.key);
            install_.emplace(options_.folder);
            ask();
        }
        if (!*latest_) return;
        if (!download_) {
            accept(release::verify(decode<release::Signed>(result_of(latest_)), key_));
        }
        if (!download_->advance()) return;
        start(Stage::checking, [this] {
            install_->verify(download_->files(), progress_);
            const std::string manifest = install_->read(download_->files().front());
            missing_ = install_->check(release::unpack_manifest(manifest), progress_);
        });
    }

    void accept(const release::Statement& statement) {
        if (!statement.platform.empty() && statement.platform != options_.platform) {
            refuse("wrong_platform", "the release is for '", printable(statement.platform), "'");
        }
        if (statement.serial < install_->serial()) {
            refuse("older_release", "the server offers release ", statement.serial, ", but ",
                   install_->serial(), " is installed");
        }
        serial_ = statement.serial;
        manifest_ = {"manifest", statement.manifest_size, statement.manifest_hash};
        download_.emplace(client_, *install_, std::vector{manifest_});
    }

    void get_files() {
        const bool whole = download_->advance();
        fetched = wanted - download_->wanted() + download_->fetched();
        if (!whole) return;
        start(Stage::installing, [this] {
            install_->verify(download_->files(), progress_);
            install_->switch_to(serial_, progress_);
        });
    }

    /// Until the work has ended, this thread leaves the install and the download alone.
    void start(Stage next, std::function<void()> work) {
        work_ = std::async(std::launch::async, std::move(work));
        stage = next;
    }

    bool work_has_ended() {
        if (work_.wait_for(Millis{0}) != std::future_status::ready) return false;
        work_.get();
        return true;
    }

    void fail(Failure cause) {
        failure = std::move(cause);
        end(Stage::failed);
    }

    void end(Stage last) {
        stage = last;
        download_.reset();
        install_.reset();
    }

    Client& client_;
    UpdateOptions options_;
    std::string key_;
    std::optional<Install> install_;
    Awaited latest_;
    std::int64_t serial_ = 0;
    release::File manifest_;
    Awaited sign_of_life_;
    LocalClock::time_point life_shown_ = LocalClock::now();
    std::optional<Download> download_;
    std::vector<release::File> missing_;
    int rounds_ = 0;
    std::atomic<bool> given_up_{false};
    const release::Progress progress_ = [this] {
        if (given_up_) refuse("cancelled", "the update was given up");
    };
    std::future<void> work_;
};

Update::Update(Client& client, const UpdateOptions& options)
    : run_(std::make_unique<Run>(client, options)) {
    run_->service();
}

Update::~Update() = default;

bool Update::service() {
    run_->service();
    return stage() != Stage::done && stage() != Stage::failed;
}

Update::Stage Update::stage() const {
    return run_->stage;
}

const std::optional<Failure>& Update::failure() const {
    return run_->failure;
}

std::int64_t Update::bytes_fetched() const {
    return run_->fetched;
}

std::int64_t Update::bytes_wanted() const {
    return run_->wanted;
}

const std::vector<std::string>& Update::changed() const {
    return run_->changed;
}

}  // namespace strake::client
