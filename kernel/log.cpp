#include "log.hpp"

#include <algorithm>
#include <array>

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace strake::kernel {
namespace {
/// Past this many waiting lines, the oldest are dropped.
constexpr std::size_t max_backlog = 4096;
constexpr std::size_t max_line = 8192;
}  // namespace

struct Log::Output {
    std::shared_ptr<spdlog::async_logger> logger;
    /// Goes first: it writes what is left and ends its thread while the logger is whole.
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(max_backlog, 1);
};

Log::Log(std::uint32_t level, Sink sink) : level_(level), sink_(std::move(sink)) {
    if (sink_) return;
    output_ = std::make_unique<Output>();
    output_->logger = std::make_shared<spdlog::async_logger>(
        "strake", std::make_shared<spdlog::sinks::stdout_sink_mt>(), output_->writer,
        spdlog::async_overflow_policy::overrun_oldest);
    output_->logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %v");
}

Log::~Log() = default;

void Log::write(std::uint32_t level, std::string_view source, std::string_view text) {
    if (level < level_) return;
    constexpr std::array labels{"debug", "info", "warning", "error"};
    const std::string line = cat(labels.at(std::min<std::size_t>(level, STRAKE_LOG_ERROR)), " [",
                                 source, "] ", printable(text.substr(0, max_line)));
    if (sink_) {
        sink_(line);
    } else {
        output_->logger->log(spdlog::level::info, spdlog::string_view_t{line});
    }
}

}  // namespace strake::kernel
