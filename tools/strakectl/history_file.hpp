// The lines that earlier consoles were given, and which lines may be remembered at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace strake::ctl {

inline constexpr std::size_t max_history_lines = 1000;

enum class Memory { none, until_exit, on_disk };

/// A line with a secret is not remembered. One that could hide a secret, being script code or not
/// understood, is never written down. `invocation` is null if the command is unknown.
Memory memory_for(std::string_view line, const Invocation* invocation);

/// `$XDG_STATE_HOME/strake/history`, or under `~/.local/state`. Several consoles may share it.
/// Where it cannot be used, it remembers nothing.
class HistoryFile {
public:
    HistoryFile();

    /// The latest, oldest first. A file that has grown to twice as many is cut back to these.
    std::vector<std::string> load() const;
    void append(std::string_view line) const;

private:
    std::string path_;
};

}  // namespace strake::ctl
