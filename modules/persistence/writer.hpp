// The thread that moves the journal to the disk, and reads the rows that loading asks for.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <vector>

#include <strake/files.hpp>
#include <strake/host.hpp>

#include "database.hpp"

namespace strake::persistence {

/// Failed attempts since the last write that succeeded.
inline constexpr Gauge storage_failures{"storage_failures"};

/// The ids of the rows to read, by placeholder.
using Requests = std::map<Id, Bytes>;

/// Writes from construction to `stop`. A record is acknowledged only once it is known to be on
/// disk. After any failure the database is opened again, and writing resumes from what it holds.
class Writer {
public:
    using Open = std::function<std::unique_ptr<Database>()>;

    /// `database` may be null, and is then opened with `reopen`.
    Writer(Host host, std::unique_ptr<Database> database, Open reopen, Requests requests);
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { stop(); }

    /// Ends after the write in progress and closes the database. The kernel keeps the other
    /// records. Returns whether the disk was working.
    bool stop();

    /// After `stop`: what it took from the channel and has not answered.
    const Requests& requests() const { return requests_; }

private:
    void run();
    /// How many records that was.
    std::size_t write_next_run();
    void take_requests();
    void answer_requests();
    void recover_from(std::string_view failure);

    Host host_;
    std::unique_ptr<Database> database_;
    Open reopen_;
    Requests requests_;
    std::vector<strake_value> records_;
    unsigned failures_ = 0;
    std::atomic<bool> stopping_ = false;
    Signal wake_;
    std::thread thread_;
};

}  // namespace strake::persistence
