// Appends lines to a file or to standard output, whatever state that is in.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

namespace strake::kernel {

/// Thread-safe. A thread of its own does the writing, so a blocked or full destination holds
/// nobody up. Lines that cannot be written wait in memory, and are tried again.
class LineWriter {
public:
    static constexpr std::size_t max_backlog = std::size_t{4} << 20U;
    /// A write that takes longer counts as blocked.
    static constexpr std::chrono::seconds patience{1};

    struct Destination {
        /// Empty for standard output. The file is made anew if someone moves or removes it.
        std::string path{};
        /// At this size it becomes PATH.1, which becomes PATH.2, and so on up to `old_files`.
        std::size_t max_size = 0;
        std::size_t old_files = 0;
        /// Whether to sync it a second after a write.
        bool synced = false;
    };

    explicit LineWriter(Destination destination);
    LineWriter(const LineWriter&) = delete;
    LineWriter& operator=(const LineWriter&) = delete;
    /// Writes what is left, but abandons a blocked thread.
    ~LineWriter();

    /// Adds the line's end. False if the backlog is full and the line is lost.
    bool push(std::string_view line);
    /// Whether all lines so far have reached the system. Waits for `patience` at most, and not at
    /// all while there is trouble.
    bool flush();
    /// Why lines are not being written; empty if they are.
    std::string trouble() const;
    /// Safe in a signal handler.
    bool is_idle() const;

private:
    struct Shared;

    /// Shared with the threads, which may outlive this object.
    std::shared_ptr<Shared> shared_;
    std::thread thread_;
    std::thread syncer_;
};

}  // namespace strake::kernel
