#include "commands.hpp"

#include <strake/api/operators.hpp>
#include <strake/api/players.hpp>
#include <strake/console.hpp>
#include <strake/internal/command_line.hpp>
#include <strake/plain_text.hpp>

#include "answers.hpp"
#include "speech.hpp"

namespace strake::chat {
namespace {

using operators::Role;

constexpr std::size_t max_command_bytes = 2000;

/// (account, line)
constexpr TaskOperation<void(Entity, std::string)> run_command{"chat.run_command"};
/// (account, the error's code or "", its message or the result)
constexpr TaskOperation<void(Entity, std::string, Value)> answer_command{"chat.answer_command"};

struct Person {
    std::string name;
    Role role = Role::viewer;
};

/// As of now, and not of when the line was typed.
Person person_of(const Job& job, Id id) {
    const Entity account = job.entity(id);
    job.call(accounts::admit, account);
    const auto role = operators::role_of(job, account);
    if (!role) refuse("forbidden", "you no longer have a role");
    return {account.get(accounts::name), *role};
}

/// By its full name, or by its verb alone, as in `/kick`. Nil if the role has no such operation.
View declaration_of(View declarations, std::string_view word) {
    for (const std::string_view prefix : {"", "world.", "players.", "accounts.", "chat."}) {
        const std::string name = cat(prefix, word);
        for (const View declared : declarations.items()) {
            if (declared["name"] == name) return declared;
        }
    }
    return {};
}

Value help_on(View declarations, std::span<const Word> words) {
    if (!words.empty()) {
        const View known = declaration_of(declarations, words.front().text);
        const View declared =
            known.is_nil() ? find_declaration(declarations, words.front().text) : known;
        return cat("/", usage_of(declared), ": ", declared["help"].as_text());
    }
    Value names = Value::list({"/help NAME explains each of these"});
    for (const View declared : declarations.items()) names.push(declared["name"]);
    return names;
}

void tell_outcome(Task& task, Entity account, const std::string& code, const Value& result) {
    const std::vector<std::string> lines =
        answer_lines(code.empty() ? result : Value{cat(code, ": ", result.as_text())});
    task.run([&](Job& job) {
        const auto owner = job.find(account.id());
        if (!owner) return;
        for (const std::string& each : lines) tell_account(job, *owner, each);
    });
}

/// Does not wait for the request, since task threads are few and logins need them.
void hand_to_console(Task& task, Entity account, std::string_view line) {
    const Person person = task.run([&](Job& job) { return person_of(job, account.id()); });
    const Value declarations =
        task.call(console::run, person.name, person.role, std::string{"help"}, Value{});
    const std::vector<Word> words = split_words(line);
    const std::span<const Word> rest = std::span{words}.subspan(words.empty() ? 0 : 1);
    if (words.empty() || words.front().text == "help") {
        tell_outcome(task, account, "", help_on(declarations, rest));
        return;
    }
    // The console refuses one that is not declared for the role, and so audits the attempt.
    const View declared = declaration_of(declarations, words.front().text);
    const std::string operation{declared.is_nil() ? std::string_view{words.front().text}
                                                  : declared["name"].as_text()};
    task.call(console::start, person.name, person.role, operation,
              declared.is_nil() ? Value{} : bind_arguments(declared, rest),
              std::string{answer_command.name.view()}, Value{account.id()});
}

void carry_out(Task& task, Entity account, const std::string& line) {
    try {
        hand_to_console(task, account, line);
    } catch (const Refusal& cause) {
        tell_outcome(task, account, std::string{cause.code()}, Value{std::string{cause.what()}});
    } catch (const Fault&) {
        tell_outcome(task, account, "fault",
                     Value{"the server failed to do that; its log says why"});
    }
}

}  // namespace

void provide_commands(Module& module) {
    module.provide(run_command, carry_out);
    module.provide(answer_command, tell_outcome);
}

void start_command(Job& job, const Limits& limits, Entity speaker, std::string_view line) {
    const auto account = account_behind(speaker);
    if (!account || !operators::role_of(job, *account)) refuse("unknown_command", chat_usage);
    // Or the audit log could be made to name a player for what a script or an admin did.
    const Job::Origin origin = job.origin();
    if (origin.caller != Caller::player || origin.operation != send.name ||
        origin.actor != speaker.id()) {
        refuse("forbidden", "only a player's own client gives commands in its name");
    }
    check_plain_text(cat("/", line), max_command_bytes, "the command");
    limits.count_line(job, *account);
    job.start(run_command, *account, std::string{line});
}

}  // namespace strake::chat
