#include "log.hpp"

#include <algorithm>
#include <filesystem>

#include <fcntl.h>

#include <strake/arena.hpp>
#include <strake/failure.hpp>
#include <strake/files.hpp>

#include "../config.hpp"

namespace strake::kernel {

Log::Log(const Config& config, Sink sink) : config_(config), sink_(std::move(sink)) {
    if (sink_) return;
    if (const std::string& path = config.log_file; !path.empty()) {
        std::error_code ignored;
        std::filesystem::create_directories(std::filesystem::path{path}.parent_path(), ignored);
        const Descriptor file{
            ::open(path.c_str(), O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600)};
        // A full disk is no reason to stay down.
        if (!file && errno != ENOSPC)
            refuse("bad_config", "cannot open the log file ", path, ": ", error_text(errno));
        file_.emplace(LineWriter::Destination{path, config.log_file_size, config.log_files});
    }
    output_.emplace(LineWriter::Destination{});
    of_process() = this;
}

Log::~Log() {
    const Log* self = this;
    of_process().compare_exchange_strong(self, nullptr);
}

std::atomic<const Log*>& Log::of_process() {
    static std::atomic<const Log*> log{nullptr};
    return log;
}

std::string Log::format(std::string_view level, std::string_view source,
                        std::string_view text) const {
    const Timestamp now;
    if (!config_.log_json) return cat(now.text(), " ", level, " [", source, "] ", printable(text));
    Arena arena;
    return to_json(Scratch{arena}.map(
        {{"time", now.text()}, {"level", level}, {"source", source}, {"text", text}}));
}

void Log::write(std::uint32_t level, std::string_view source, std::string_view text) {
    if (level < config_.log_level) return;
    const std::string_view label =
        names_of(Level{}).at(std::min<std::size_t>(level, STRAKE_LOG_ERROR));
    text = text.substr(0, max_line);
    const std::string shown = printable(text);
    recent_.add(Value::map({{"level", label}, {"source", source}, {"text", shown}}));
    if (!output_) {
        sink_(cat(label, " [", source, "] ", shown));
        return;
    }
    const std::string line = format(label, source, text);
    if (file_ && !file_->trouble().empty()) output_->push(line);
    LineWriter& writer = file_ ? *file_ : *output_;
    if (!writer.push(line)) {
        ++lost_;
    } else if (const std::uint64_t lost = lost_.exchange(0); lost > 0) {
        const std::string notice = cat(lost, " lines were lost while the log could not be written");
        if (!writer.push(format("warning", "kernel", notice))) lost_ += lost;
    }
}

std::string Log::trouble() const {
    if (file_) return file_->trouble();
    return output_ ? output_->trouble() : "";
}

}  // namespace strake::kernel
