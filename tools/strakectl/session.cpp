#include "session.hpp"

#include <unistd.h>

#include "command.hpp"
#include "display.hpp"
#include "editor.hpp"

namespace strake::ctl {
namespace {

bool is_farewell(std::span<const Word> words) {
    return words.size() == 1 && (words[0].text == "quit" || words[0].text == "exit");
}

/// Nobody is harmed if the reader of a command's result has had enough.
void invoke_for_any_reader(Shell& shell, const Invocation& invocation) {
    try {
        invoke(shell, invocation);
    } catch (const Refusal& error) {
        if (error.code() != output_closed) throw;
    }
}

/// The line's own `--json` holds until the next line.
std::vector<Word> begin_line(Shell& shell, std::string_view line, bool json) {
    std::vector<Word> words = split_words(line);
    const auto flags =
        std::erase_if(words, [](const Word& word) { return word.typed == "--json"; });
    shell.options().json = json || flags > 0;
    shell.disconnect();
    return words;
}

Exit run_script(Shell& shell) {
    Terminal& terminal = shell.terminal();
    const bool json = shell.options().json;
    bool more = true;
    Exit outcome = Exit::done;
    for (std::size_t number = 1; more && outcome == Exit::done; ++number) {
        const auto run_line = [&] {
            const std::optional<std::string> line = terminal.read_line();
            if (terminal.interrupts() > 0)
                refuse("cancelled", "interrupted; no more lines are run");
            const std::vector<Word> words = begin_line(shell, line.value_or(""), json);
            more = line && !is_farewell(words);
            if (more && !words.empty()) invoke(shell, look_up(shell, words));
        };
        outcome = reporting_failure(shell, run_line, cat("line ", number, ": "));
    }
    return outcome;
}

std::string greeting(Shell& shell) {
    const Value me = shell.call("hello");
    const Value status = shell.call("status");
    const Canvas canvas = Terminal::canvas();
    std::string text = cat("The server ", printable(shell.options().target.place()), " is ",
                           in_one_line(status["state"]), ". You are ", in_one_line(me["name"]),
                           " (", in_one_line(me["role"]), ").\n");
    for (const View warning : status["warnings"].items())
        text += canvas.paint(Ink::yellow, "Warning: " + in_one_line(warning)) + '\n';
    return text + "'help' lists the commands, Tab completes, and 'quit' or Ctrl-D leaves.\n";
}

void run_typed(Shell& shell, Editor& editor, const std::string& line, std::span<const Word> words) {
    std::optional<Invocation> invocation;
    try {
        invocation = look_up(shell, words);
    } catch (const Refusal&) {
        editor.remember(line, memory_for(line, nullptr));
        throw;
    }
    editor.remember(line, memory_for(line, &*invocation));
    invoke(shell, *invocation);
}

void converse(Shell& shell) {
    const Options given = shell.options();
    shell.terminal().print(greeting(shell));
    Editor editor{shell,
                  cat(given.target.is_remote() ? printable(given.target.address) : "strake", "> ")};
    while (const std::optional<std::string> line = editor.read_line()) {
        const std::vector<Word> words = begin_line(shell, *line, given.json);
        if (is_farewell(words)) return;
        if (!words.empty())
            reporting_failure(shell, [&] { run_typed(shell, editor, *line, words); });
    }
}

void report_failure(Shell& shell, const Refusal& error, std::string_view place) {
    const std::string message = cat(place, error.what());
    try {
        if (shell.options().json) {
            shell.show(Value::map({{"code", error.code()}, {"message", message}}), "");
            return;
        }
    } catch (const Refusal&) {
        // Standard output is gone, but standard error may not be.
        shell.options().json = false;
    }
    Terminal::note(cat(message, " [", error.code(), "]"));
}

}  // namespace

Exit reporting_failure(Shell& shell, const std::function<void()>& body, std::string_view place) {
    try {
        body();
        return Exit::done;
    } catch (const Refusal& error) {
        report_failure(shell, error, place);
        if (dynamic_cast<const Unreachable*>(&error) != nullptr) return Exit::unreachable;
        return error.code() == bad_usage ? Exit::bad_usage : Exit::refused;
    }
}

Exit run_command(Shell& shell, std::span<const std::string> arguments) {
    return reporting_failure(
        shell, [&] { invoke_for_any_reader(shell, look_up(shell, words_of(arguments))); });
}

Exit run_console(Shell& shell) {
    if (::isatty(STDIN_FILENO) == 1) return reporting_failure(shell, [&] { converse(shell); });
    const Exit reached = reporting_failure(shell, [&] { shell.call("hello"); });
    return reached == Exit::done ? run_script(shell) : reached;
}

}  // namespace strake::ctl
