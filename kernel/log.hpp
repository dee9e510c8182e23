// The process's one log. Modules write to it through the host.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include <strake/text.hpp>

namespace strake::kernel {

/// Thread-safe. A thread of its own does the writing, so that a blocked pipe stops no worker.
class Log {
public:
    using Sink = std::function<void(std::string_view line)>;

    /// Lines go to `sink` at once if it is set, else to standard output.
    Log(std::uint32_t level, Sink sink);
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

private:
    struct Output;
    const std::uint32_t level_;
    const Sink sink_;
    std::unique_ptr<Output> output_;
};

}  // namespace strake::kernel
