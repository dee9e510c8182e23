#include "command.hpp"

#include <algorithm>

#include <unistd.h>

#include <strake/console.hpp>

#include "display.hpp"
#include "paths.hpp"

namespace strake::ctl {
namespace {

/// In place of a secret: read it from the terminal or standard input.
constexpr std::string_view to_be_asked = "-";

View entry_named(View list, std::string_view name) {
    for (const View entry : list.items()) {
        if (entry["name"] == name) return entry;
    }
    return {};
}

/// `help` leaves out what the role may not use, but it is for the server to say no, and to audit
/// it.
Value hidden_declaration(Shell& shell, std::string_view name) {
    if (shell.call("hello")["role"] == "admin") return {};
    const Value schema = shell.call("schema.describe");
    const View task = entry_named(schema["tasks"], name);
    return task.is_nil() ? entry_named(schema["operations"], name) : task;
}

Value server_declaration(Shell& shell, const std::string& name) {
    Value declarations = shell.call("help");
    if (const View found = entry_named(declarations, name); !found.is_nil()) return found;
    if (Value hidden = hidden_declaration(shell, name); !hidden.is_nil()) return hidden;
    if (shell.call("status")["state"] == "starting") {
        refuse("starting", "the server is still starting, and has no operation '", name,
               "' so far");
    }
    for (const LocalCommand& command : local_commands()) declarations.push(declaration_of(command));
    return find_declaration(declarations, name);
}

Word named_word(std::string_view name, std::string_view value) {
    std::string text = cat(name, "=", value);
    return {text, text};
}

/// Text that only looks like a flag is left alone, so that prose may have dashes.
std::vector<Word> without_flags(View declaration, std::span<const Word> words) {
    std::vector<Word> plain;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const Word& word = words[at];
        if (!word.typed.starts_with("--") || word.text.size() < 3 ||
            std::isalpha(static_cast<unsigned char>(word.text[2])) == 0) {
            plain.push_back(word);
            continue;
        }
        const std::size_t equals = word.text.find('=');
        std::string name = word.text.substr(0, equals).substr(2);
        std::ranges::replace(name, '-', '_');
        const View type = entry_named(declaration["params"], name)["type"];
        if (type.is_nil()) {
            refuse(bad_usage, "no option ", word.text.substr(0, equals),
                   " (usage: ", usage_of(declaration), ")");
        }
        if (equals != std::string::npos) {
            plain.push_back(named_word(name, word.text.substr(equals + 1)));
        } else if (type.as_text().starts_with("bool")) {
            plain.push_back(named_word(name, "true"));
        } else if (++at < words.size()) {
            plain.push_back(named_word(name, words[at].text));
        } else {
            refuse(bad_usage, word.text, " needs a value");
        }
    }
    return plain;
}

Value arguments_of(Shell& shell, const Invocation& invocation) {
    const View declaration = invocation.declaration;
    std::vector<Word> words = invocation.words;
    const Value given = assign_words(declaration, words);
    std::vector<std::string_view> secrets;
    for (const View parameter : declaration["params"].items()) {
        const std::string_view name = parameter["name"].as_text();
        if (!console::is_secret(name)) continue;
        const bool missing =
            given[name].is_nil() && parameter["type"] == "text" && ::isatty(STDIN_FILENO) == 1;
        if (missing) words.push_back(named_word(name, to_be_asked));
        if (missing || given[name] == to_be_asked) secrets.push_back(name);
    }
    Value args = bind_arguments(declaration, words);
    for (const std::string_view name : secrets) args.set(name, shell.terminal().read_secret(name));
    // The server may have been restarted while the operator typed.
    if (!secrets.empty()) shell.disconnect();
    return args;
}

}  // namespace

const LocalCommand* find_local_command(std::span<const Word> words) {
    const LocalCommand* found = nullptr;
    for (const LocalCommand& command : local_commands()) {
        if (words.size() > 1 && command.name == cat(words[0].text, " ", words[1].text))
            return &command;
        if (command.name == words[0].text) found = &command;
    }
    return found;
}

Invocation look_up(Shell& shell, std::span<const Word> words) {
    const std::string& name = words.front().text;
    Invocation invocation{.declaration = {}, .local = find_local_command(words)};
    if (invocation.local != nullptr) {
        invocation.declaration = declaration_of(*invocation.local);
        if (invocation.local->name != name) words = words.subspan(1);
    } else if (name == "status" && words.size() == 1) {
        // This must work when nothing else does.
        invocation.declaration = Value::map({{"name", name}});
    } else {
        for (const LocalCommand& command : local_commands()) {
            if (!command.name.starts_with(name + " ")) continue;
            refuse(bad_usage, "'", name, "' needs another word; see 'help ", name, "'");
        }
        invocation.declaration = server_declaration(shell, name);
    }
    invocation.words = without_flags(invocation.declaration, words.subspan(1));
    return invocation;
}

void invoke(Shell& shell, const Invocation& invocation) {
    Value args = arguments_of(shell, invocation);
    if (invocation.local != nullptr) {
        expand_home(args);
        invocation.local->run(shell, args);
        return;
    }
    if (!shell.options().target.is_remote()) resolve_paths(args);
    const Value result = shell.call(invocation.declaration["name"].as_text(), args,
                                    invocation.declaration["task"] == false);
    if (shell.terminal().interrupts() > 0)
        Terminal::note("the command was not cancelled; its result follows");
    shell.show(result,
               display(result, Terminal::canvas()) +
                   (args["dry_run"] == true ? "This was a dry run: nothing has changed.\n" : ""));
}

}  // namespace strake::ctl
