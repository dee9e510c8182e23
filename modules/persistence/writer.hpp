// The thread that moves the journal to the disk.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include <strake/files.hpp>
#include <strake/host.hpp>

#include "database.hpp"

namespace strake::persistence {

/// Failed attempts since the last write that succeeded.
inline constexpr Gauge storage_failures{"storage_failures"};

/// Writes from construction to `stop`. A record is acknowledged only once it is known to be on
/// disk. After any failure the database is opened again, and writing resumes from what it holds.
class Writer {
public:
    using Open = std::function<std::unique_ptr<Database>()>;

    /// `database` may be null, and is then opened with `reopen`.
    Writer(Host host, std::unique_ptr<Database> database, Open reopen);
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { stop(); }

    /// Ends after the write in progress and closes the database. The kernel keeps the other
    /// records. Returns whether the disk was working.
    bool stop();

private:
    void run();
    /// False if the journal had nothing new.
    bool write_next_run();
    void recover_from(std::string_view failure);

    Host host_;
    std::unique_ptr<Database> database_;
    Open reopen_;
    std::vector<strake_value> records_;
    unsigned failures_ = 0;
    std::atomic<bool> stopping_ = false;
    Signal wake_;
    std::thread thread_;
};

}  // namespace strake::persistence
