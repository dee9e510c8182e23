#include "session.hpp"

#include <clocale>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <vector>

#include <editline/readline.h>
#include <unistd.h>

#include <strake/command_line.hpp>

#include "connection.hpp"
#include "display.hpp"
#include "local_commands.hpp"
#include "paths.hpp"

namespace strake::ctl {
namespace {

Exit reporting_failure(const Options& options, const std::function<void()>& body) {
    try {
        body();
        return Exit::done;
    } catch (const Refusal& error) {
        if (options.json) {
            const Value object = Value::map({{"code", error.code()}, {"message", error.what()}});
            std::cout << to_json(object) << '\n' << std::flush;
        } else {
            std::cerr << printable(cat("strakectl: ", error.what(), " [", error.code(), "]"))
                      << '\n';
        }
        if (dynamic_cast<const Unreachable*>(&error) != nullptr) return Exit::unreachable;
        return error.code() == bad_usage ? Exit::bad_usage : Exit::refused;
    }
}

void execute(const Options& options, std::span<const Word> words) {
    Shell shell{options};
    const std::string& name = words.front().text;
    for (const LocalCommand& command : local_commands()) {
        const bool has_two_words =
            words.size() > 1 && command.name == cat(name, " ", words[1].text);
        if (command.name != name && !has_two_words) continue;
        command.run(shell,
                    bind_arguments(declaration_of(command), words.subspan(has_two_words ? 2 : 1)));
        return;
    }
    Value args = Value::map();
    if (name != "status" || words.size() > 1) {
        args = bind_arguments(find_declaration(shell.call("help"), name), words.subspan(1));
    }
    resolve_paths(args);
    const Value result = shell.call(name, args);
    shell.show(result, display(result));
}

std::optional<std::string> read_line(bool from_terminal) {
    if (!from_terminal) {
        std::string line;
        return std::getline(std::cin, line) ? std::optional{line} : std::nullopt;
    }
    const std::unique_ptr<char, void (*)(void*)> line{::readline("strake> "), std::free};
    if (line == nullptr) {
        std::cout << '\n';
        return std::nullopt;
    }
    if (*line != '\0') ::add_history(line.get());
    return line.get();
}

}  // namespace

Exit run_command(const Options& options, std::span<const std::string> words) {
    return reporting_failure(options, [&] { execute(options, words_of(words)); });
}

Exit run_console(const Options& options) {
    const Exit reached = reporting_failure(
        options, [&] { const Connection probe{options.data_folder, options.timeout}; });
    if (reached != Exit::done) return reached;
    const bool terminal = ::isatty(STDIN_FILENO) == 1;
    if (terminal) {
        // Without it libedit drops what is not ASCII. No other thread is running here.
        std::setlocale(LC_CTYPE, "");  // NOLINT(concurrency-mt-unsafe)
        std::cout << "'help' lists the operations; 'quit' leaves.\n" << std::flush;
    }
    while (const std::optional<std::string> line = read_line(terminal)) {
        bool leaving = false;
        const Exit outcome = reporting_failure(options, [&] {
            const std::vector<Word> words = split_words(*line);
            if (words.empty()) return;
            leaving = words.front().text == "quit" || words.front().text == "exit";
            if (!leaving) execute(options, words);
        });
        if (leaving || (outcome != Exit::done && !terminal)) return outcome;
    }
    return Exit::done;
}

}  // namespace strake::ctl
