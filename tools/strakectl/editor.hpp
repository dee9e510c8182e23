// Reading commands from a terminal, with editing, history and completion.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "history_file.hpp"
#include "shell.hpp"

namespace strake::ctl {

class Editor {
public:
    Editor(Shell& shell, std::string prompt);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    /// Empty after Ctrl-C. Nothing after Ctrl-D, SIGTERM or SIGHUP.
    std::optional<std::string> read_line();
    void remember(const std::string& line, Memory memory);

private:
    class State;
    std::unique_ptr<State> state_;
    HistoryFile file_;
};

}  // namespace strake::ctl
