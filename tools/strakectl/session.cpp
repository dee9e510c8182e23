#include "session.hpp"

#include <clocale>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <vector>

#include <editline/readline.h>
#include <unistd.h>

#include "command.hpp"
#include "connection.hpp"
#include "display.hpp"

namespace strake::ctl {
namespace {

[[noreturn]] void refuse_unknown(std::string_view operation, View declarations) {
    std::vector<std::string> names;
    for (const View declared : declarations.items()) names.emplace_back(declared["name"].as_text());
    const std::string hint = did_you_mean(operation, names);
    refuse("unknown_operation", "no operation '", operation, "'",
           hint.empty() ? "; 'help' lists them" : hint);
}

Value help_on(std::string_view prefix, View declarations) {
    Value chosen = Value::list();
    for (const View declared : declarations.items()) {
        if (declared["name"].as_text().starts_with(prefix)) chosen.push(declared);
    }
    if (chosen.size() == 0) refuse_unknown(prefix, declarations);
    return chosen;
}

Value call(Connection& server, const std::string& operation, std::span<const std::string> values) {
    // These must work when nothing else does.
    if (values.empty() && (operation == "status" || operation == "help")) {
        return server.call(operation, Value::map());
    }
    const Value declarations = server.call("help", Value::map());
    if (operation == "help" && values.size() == 1) return help_on(values[0], declarations);
    for (const View declared : declarations.items()) {
        if (declared["name"] != operation) continue;
        return server.call(operation, bind_arguments(declared, values));
    }
    refuse_unknown(operation, declarations);
}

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

/// A connection for each command keeps a console usable across restarts and swaps.
void execute(const Options& options, std::span<const std::string> words) {
    Connection server{options.data_folder, options.timeout};
    const Value result = call(server, words.front(), words.subspan(1));
    if (options.json) {
        std::cout << to_json(result) << '\n';
    } else {
        std::cout << (words.front() == "help" ? display_help(result) : display(result));
    }
    std::cout.flush();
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
    return reporting_failure(options, [&] { execute(options, words); });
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
            const std::vector<std::string> words = split_words(*line);
            if (words.empty()) return;
            leaving = words.front() == "quit" || words.front() == "exit";
            if (!leaving) execute(options, words);
        });
        if (leaving || (outcome != Exit::done && !terminal)) return outcome;
    }
    return Exit::done;
}

}  // namespace strake::ctl
