// The report of a process that is about to end. It runs in signal handlers.
#include <algorithm>
#include <charconv>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <strake/files.hpp>

#include "../config.hpp"
#include "log.hpp"

namespace strake::kernel {
namespace {

constexpr unsigned seconds_to_live = 5;
constexpr int backlog_wait_ms = 500;

/// Text on the stack. What does not fit is dropped.
class Farewell {
public:
    Farewell(bool json, std::initializer_list<std::string_view> text,
             std::span<void* const> stack) {
        add(json ? R"({"time":")" : "");
        add(Timestamp{}.text());
        add(json ? R"(","level":"fatal","source":"kernel","text":")" : " fatal: ");
        for (const std::string_view piece : text) add_plainly(piece, Log::max_line / 4);
        add(json ? R"(","stack":[)" : "\n");
        for (void* const& frame : stack) {
            if (json && &frame != stack.data()) add(",");
            add(json ? "\"" : "    ");
            add_frame(frame);
            add(json ? "\"" : "\n");
        }
        add(json ? "]}\n" : "");
    }

    bool write_to(int file) const { return ::write(file, text_.data(), size_) > 0; }

private:
    static constexpr std::size_t max_name = 160;

    void add(std::string_view piece) {
        size_ += piece.copy(&text_[size_], text_.size() - 1 - size_);
    }

    /// As what needs no escape in either format.
    void add_plainly(std::string_view piece, std::size_t most) {
        for (char c : piece.substr(0, most)) {
            if (c == '"') c = '\'';
            if (c < ' ' || c > '~' || c == '\\') c = '?';
            add({&c, 1});
        }
    }

    /// FILE+OFFSET, which `addr2line` takes, and the function if it is exported.
    void add_frame(const void* frame) {
        Dl_info info{};
        if (::dladdr(frame, &info) != 0) {
            const std::string_view file = info.dli_fname;
            add_plainly(file.substr(file.size() - std::min(file.size(), max_name)), max_name);
        }
        std::array<char, 16> digits{};
        const auto offset = reinterpret_cast<std::uintptr_t>(frame) -
                            reinterpret_cast<std::uintptr_t>(info.dli_fbase);
        add("+0x");
        add({digits.data(), std::to_chars(digits.begin(), digits.end(), offset, 16).ptr});
        if (info.dli_sname == nullptr) return;
        add(" ");
        add_plainly(info.dli_sname, max_name);
    }

    std::array<char, 32768> text_{};
    std::size_t size_ = 0;
};

}  // namespace

void Log::last_words(std::initializer_list<std::string_view> text, std::span<void* const> stack) {
    ::alarm(seconds_to_live);
    const Log* log = of_process();
    const bool json = log != nullptr && log->config_.log_json;
    if (log != nullptr) {
        // The lines before it may say what led here.
        const auto& writer = log->file_ ? log->file_ : log->output_;
        for (int ms = 0; ms < backlog_wait_ms && writer && !writer->is_idle(); ++ms)
            ::poll(nullptr, 0, 1);
    }
    const Farewell farewell{json, text, stack};
    if (log != nullptr && log->file_) {
        const Descriptor file{::open(log->config_.log_file.c_str(),
                                     O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600)};
        farewell.write_to(file.get());
    }
    farewell.write_to(STDERR_FILENO);
}

}  // namespace strake::kernel
