#include "line_writer.hpp"

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <optional>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/files.hpp>
#include <strake/text.hpp>

#include "../clock.hpp"

namespace strake::kernel {
namespace {

using Destination = LineWriter::Destination;

constexpr std::chrono::milliseconds pause_before_retry{250};
constexpr std::chrono::seconds between_syncs{1};
constexpr std::chrono::seconds patience_at_exit{3};

/// These remove what they have written from `lines`, and return 0 or an `errno` value.
int write_first(int file, std::string_view& lines, std::size_t size) {
    while (size > 0) {
        const ssize_t written = ::write(file, lines.data(), size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return errno;
        lines.remove_prefix(static_cast<std::size_t>(written));
        size -= static_cast<std::size_t>(written);
    }
    return 0;
}

int write_rotating(const Destination& to, std::string_view& lines) {
    while (!lines.empty()) {
        const Descriptor file{
            ::open(to.path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600)};
        struct stat status{};
        if (!file || ::fstat(file.get(), &status) != 0) return errno;
        const auto size = static_cast<std::size_t>(status.st_size);
        const std::size_t room = to.max_size - std::min(to.max_size, size);
        const std::size_t fitting = lines.substr(0, room).rfind('\n') + 1;
        if (fitting > 0 || size == 0) {
            const int failure =
                write_first(file.get(), lines, fitting > 0 ? fitting : lines.size());
            if (failure != 0) return failure;
            continue;
        }
        for (std::size_t n = to.old_files; n > 1; --n)
            std::rename(cat(to.path, ".", n - 1).c_str(), cat(to.path, ".", n).c_str());
        if (std::rename(to.path.c_str(), cat(to.path, ".1").c_str()) != 0) return errno;
    }
    return 0;
}

/// As when the last run ended on a full disk.
bool ends_mid_line(const std::string& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || status.st_size == 0) return false;
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    char last = '\n';
    return ::pread(file.get(), &last, 1, status.st_size - 1) == 1 && last != '\n';
}

}  // namespace

struct LineWriter::Shared {
    explicit Shared(Destination destination) : to(std::move(destination)) {}

    void work() {
        std::unique_lock lock{mutex};
        while (true) {
            arrived.wait(lock, [this] { return closing || !backlog.empty(); });
            const bool is_last = closing;
            write_backlog(lock);
            if (is_last) break;
            if (failure != 0)
                arrived.wait_for(lock, pause_before_retry, [this] { return closing; });
        }
        closed = true;
        advanced.notify_all();
    }

    void write_backlog(std::unique_lock<std::mutex>& lock) {
        const std::string batch = std::exchange(backlog, {});
        std::string_view rest = batch;
        busy_since = Steady::now();
        lock.unlock();
        const int result = to.path.empty() ? write_first(STDOUT_FILENO, rest, rest.size())
                                           : write_rotating(to, rest);
        lock.lock();
        busy_since.reset();
        failure = result;
        backlog.insert(0, rest);
        written += batch.size() - rest.size();
        advanced.notify_all();
    }

    /// On a second thread, so that no line waits for it.
    void keep_synced() {
        std::unique_lock lock{mutex};
        for (std::size_t synced = 0;;) {
            advanced.wait(lock, [&] { return closed || written != synced; });
            if (advanced.wait_for(lock, between_syncs, [this] { return closed; })) return;
            synced = written;
            syncing = true;
            lock.unlock();
            ::fdatasync(
                Descriptor{::open(to.path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)}.get());
            lock.lock();
            syncing = false;
        }
    }

    bool is_blocked() const { return busy_since && Steady::now() - *busy_since >= patience; }

    const Destination to;
    std::mutex mutex;
    std::condition_variable arrived;
    std::condition_variable advanced;
    std::string backlog;
    /// Bytes since the start.
    std::atomic<std::size_t> pushed{0};
    std::atomic<std::size_t> written{0};
    /// The `errno` value of the latest write.
    int failure = 0;
    std::optional<Steady::time_point> busy_since;
    bool syncing = false;
    bool closing = false;
    bool closed = false;
};

LineWriter::LineWriter(Destination destination)
    : shared_(std::make_shared<Shared>(std::move(destination))),
      thread_([shared = shared_] { shared->work(); }) {
    if (ends_mid_line(shared_->to.path)) push("");
    if (shared_->to.synced) syncer_ = std::thread{[shared = shared_] { shared->keep_synced(); }};
}

LineWriter::~LineWriter() {
    std::unique_lock lock{shared_->mutex};
    shared_->closing = true;
    shared_->arrived.notify_one();
    const bool closed =
        shared_->advanced.wait_for(lock, patience_at_exit, [this] { return shared_->closed; });
    const bool will_end = closed && !shared_->syncing;
    lock.unlock();
    for (std::thread* thread : {&thread_, &syncer_}) {
        if (thread->joinable() && will_end) thread->join();
        if (thread->joinable()) thread->detach();
    }
}

bool LineWriter::push(std::string_view line) {
    const std::lock_guard lock{shared_->mutex};
    if (shared_->pushed - shared_->written >= max_backlog) return false;
    shared_->backlog.append(line) += '\n';
    shared_->pushed += line.size() + 1;
    shared_->arrived.notify_one();
    return true;
}

bool LineWriter::flush() {
    std::unique_lock lock{shared_->mutex};
    const auto is_written = [this, end = shared_->pushed.load()] {
        return shared_->written >= end;
    };
    shared_->advanced.wait_for(lock, patience, [&] {
        return is_written() || shared_->failure != 0 || shared_->is_blocked();
    });
    return is_written();
}

std::string LineWriter::trouble() const {
    const std::lock_guard lock{shared_->mutex};
    if (shared_->failure == 0 && !shared_->is_blocked()) return "";
    const std::string& path = shared_->to.path;
    return cat("cannot write to ", path.empty() ? "standard output" : path, ": ",
               shared_->failure != 0 ? error_text(shared_->failure) : "it is blocked");
}

bool LineWriter::is_idle() const {
    return shared_->written == shared_->pushed;
}

}  // namespace strake::kernel
