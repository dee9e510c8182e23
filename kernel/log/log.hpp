// The process's one log. Modules write to it through the host.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <strake/text.hpp>

#include "line_writer.hpp"
#include "stream.hpp"

namespace strake::kernel {

struct Config;

enum class Level : std::uint8_t { debug, info, warning, error };
constexpr std::array<std::string_view, 4> names_of(Level /*any*/) {
    return {"debug", "info", "warning", "error"};
}

/// Thread-safe, and never waits for its destination.
class Log {
public:
    using Sink = std::function<void(std::string_view line)>;
    static constexpr std::size_t max_line = 8192;
    static constexpr std::size_t recent_bytes = std::size_t{1} << 20U;

    /// Lines go to `sink` at once if it is set. Otherwise they go to the config's file, and to
    /// standard output if it has none or while that fails. Refuses if the file cannot be opened.
    Log(const Config& config, Sink sink);
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();

    /// Control characters are escaped, so that no text can forge a line.
    void write(std::uint32_t level, std::string_view source, std::string_view text);

    template <class... Pieces>
    void info(const Pieces&... pieces) {
        write(STRAKE_LOG_INFO, "kernel", cat(pieces...));
    }
    template <class... Pieces>
    void warn(const Pieces&... pieces) {
        write(STRAKE_LOG_WARNING, "kernel", cat(pieces...));
    }
    template <class... Pieces>
    void error(const Pieces&... pieces) {
        write(STRAKE_LOG_ERROR, "kernel", cat(pieces...));
    }

    /// {level, source, text}
    const Stream& recent() const { return recent_; }
    /// Why lines are not being written; empty if they are.
    std::string trouble() const;

    /// For a process that must end within seconds, and does so even if this blocks. Writes to the
    /// log's file and to standard error. Allocates nothing, since the heap may be what broke.
    static void last_words(std::initializer_list<std::string_view> text,
                           std::span<void* const> stack = {});

private:
    /// The one that has the process's output, if any.
    static std::atomic<const Log*>& of_process();
    std::string format(std::string_view level, std::string_view source,
                       std::string_view text) const;

    const Config& config_;
    const Sink sink_;
    Stream recent_{recent_bytes};
    std::optional<LineWriter> output_;
    std::optional<LineWriter> file_;
    std::atomic<std::uint64_t> lost_{0};
};

}  // namespace strake::kernel
