#include "progress_line.hpp"

#include <unistd.h>

#include "terminal.hpp"

namespace strake::ctl {
namespace {

constexpr std::chrono::milliseconds unnoticed_wait{300};
constexpr std::size_t progress_bar_width = 24;
constexpr std::string_view clear_line = "\r\x1b[K";

std::string activity_of(const Progress& progress) {
    if (progress.silent) return "the server does not answer";
    if (progress.stage == Stage::waiting) return "waiting for a worker or a lock";
    if (progress.stage == Stage::storing) return "waiting for the disk";
    if (progress.stage != Stage::running) return "waiting for the server";
    if (progress.done <= 0) return "running";
    return cat(meter(progress.done, progress_bar_width), " ", with_decimals(progress.done * 100, 0),
               "%");
}

}  // namespace

ProgressLine::~ProgressLine() {
    if (!shown_.empty()) Terminal::print_aside(clear_line);
}

void ProgressLine::show(const Progress& progress) {
    if (progress.elapsed < unnoticed_wait || !Terminal::is_screen(STDERR_FILENO)) return;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(progress.elapsed).count();
    const std::string line =
        clip(cat(activity_of(progress), "  ", seconds, " s  ",
                 progress.cancelling ? "(cancelling; Ctrl-C stops waiting)" : "(Ctrl-C cancels)"),
             Terminal::canvas(STDERR_FILENO).columns - 1);
    if (std::exchange(shown_, line) != line) Terminal::print_aside(cat(clear_line, line));
}

}  // namespace strake::ctl
