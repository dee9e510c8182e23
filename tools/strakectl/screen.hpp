// A picture that fills the terminal and is drawn again and again.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "shell.hpp"

namespace strake::ctl {

struct LiveView {
    std::chrono::milliseconds interval;
    /// Reads from the server. If it fails after the first time, the last picture stays, under the
    /// error, until it works again.
    std::function<void()> refresh;
    /// Whole lines, no wider than the canvas. Those beyond its rows are left out.
    std::function<std::string(const Canvas&)> draw;
    /// For the bottom line.
    std::string keys{};
    /// Gets each key but `q`, with `h`, `j`, `k` and `l` for the arrows. Says whether to refresh.
    std::function<bool(char)> press = [](char) { return false; };
};

/// Whether there is a terminal to fill and to take keys from, and no `--json`.
bool can_show_live(Shell& shell);

/// Until `q` or Ctrl-C. It leaves the terminal as it found it.
void show_live(Shell& shell, const LiveView& view);

}  // namespace strake::ctl
