#include "history_file.hpp"

#include <algorithm>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/console.hpp>

namespace strake::ctl {
namespace {

constexpr std::size_t max_remembered_line_bytes = 4096;
constexpr std::size_t max_history_bytes = std::size_t{64} << 20U;

std::string state_folder() {
    const char* state = ::secure_getenv("XDG_STATE_HOME");
    if (state != nullptr && *state == '/') return state;
    const char* home = ::secure_getenv("HOME");
    return home != nullptr && *home == '/' ? cat(home, "/.local/state") : "";
}

bool takes_secret(View declaration) {
    bool found = false;
    for (const View parameter : declaration["params"].items())
        found = found || console::is_secret(parameter["name"].as_text());
    return found;
}

/// `password=-` only asks for one, whereas a key or a property of such a name comes with its value.
Memory memory_for_texts(View texts) {
    Memory memory = Memory::on_disk;
    for (const auto [name, text] : texts.entries()) {
        if (console::is_secret(name.as_text()) && text != "-") return Memory::none;
        if (console::is_secret(text.as_text())) return Memory::none;
        if (name == "code") memory = Memory::until_exit;
    }
    return memory;
}

}  // namespace

Memory memory_for(std::string_view line, const Invocation* invocation) {
    if (line.starts_with(' ')) return Memory::none;
    const Memory if_unclear = console::is_secret(line) ? Memory::none : Memory::until_exit;
    if (invocation == nullptr) return if_unclear;
    try {
        return memory_for_texts(assign_words(invocation->declaration, invocation->words));
    } catch (const Refusal&) {
        return takes_secret(invocation->declaration) ? Memory::none : if_unclear;
    }
}

HistoryFile::HistoryFile() {
    const std::string folder = state_folder();
    if (folder.empty()) return;
    path_ = folder + "/strake/history";
    for (std::size_t end = path_.find('/', 1); end != std::string::npos;
         end = path_.find('/', end + 1))
        ::mkdir(path_.substr(0, end).c_str(), 0700);
}

std::vector<std::string> HistoryFile::load() const {
    std::vector<std::string> lines;
    if (::access(path_.c_str(), F_OK) != 0) return lines;
    try {
        const std::string content = read_file(path_, max_history_bytes);
        std::string_view rest = content;
        for (std::size_t end = rest.find('\n'); end != std::string::npos; end = rest.find('\n')) {
            lines.push_back(printable(rest.substr(0, end)));
            rest.remove_prefix(end + 1);
        }
        const std::size_t surplus = lines.size() - std::min(lines.size(), max_history_lines);
        lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(surplus));
        if (surplus >= max_history_lines) write_file(path_, join(lines, "\n") + '\n', 0600);
    } catch (const Refusal& cause) {
        Terminal::note(cat("the history is not kept up: ", cause.what()));
    }
    return lines;
}

void HistoryFile::append(std::string_view line) const {
    if (line.size() > max_remembered_line_bytes) return;
    const Descriptor file{::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600)};
    const std::string entry = cat(line, "\n");
    // A full disk, the very time for a console, must not get in its way.
    [[maybe_unused]] const ssize_t written = ::write(file.get(), entry.data(), entry.size());
}

}  // namespace strake::ctl
