#include "commands.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>

#include <strake/api/operators.hpp>
#include <strake/api/players.hpp>
#include <strake/command_line.hpp>
#include <strake/plain_text.hpp>

#include "answers.hpp"
#include "speech.hpp"

namespace strake::chat {
namespace {

using operators::Role;

constexpr std::size_t max_command_bytes = 2000;
constexpr Millis max_wait_for_turn{3000};

/// (account, line)
constexpr TaskOperation<void(Entity, std::string)> run_command{"chat.run_command"};

/// A command keeps one of the two task threads on which passwords are checked, so they take turns.
class Turns {
public:
    template <class Body>
    Value take(Body body) {
        begin();
        try {
            Value result = body();
            end();
            return result;
        } catch (...) {
            end();
            throw;
        }
    }

private:
    void begin() {
        std::unique_lock lock{mutex_};
        if (!ended_.wait_for(lock, max_wait_for_turn, [this] { return !taken_; })) {
            refuse("busy", "another command is still running; try again, or use strakectl");
        }
        taken_ = true;
    }
    void end() {
        const std::lock_guard lock{mutex_};
        taken_ = false;
        ended_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable ended_;
    bool taken_ = false;
};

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

Value carry_out(Task& task, Id account, std::string_view line) {
    const auto ask = [&](std::string_view operation, const Value& args) {
        const Person person = task.run([&](Job& job) { return person_of(job, account); });
        return task.call(console::run, person.name, person.role, std::string{operation}, args);
    };
    const Value declarations = ask("help", {});
    const std::vector<Word> words = split_words(line);
    if (words.empty()) return help_on(declarations, {});
    const std::span<const Word> rest = std::span{words}.subspan(1);
    if (words.front().text == "help") return help_on(declarations, rest);
    const View declared = declaration_of(declarations, words.front().text);
    // The console refuses it, and so audits the attempt.
    if (declared.is_nil()) return ask(words.front().text, {});
    return ask(declared["name"].as_text(), bind_arguments(declared, rest));
}

void run_and_answer(Turns* turns, Task& task, Entity account, const std::string& line) {
    Value result;
    try {
        result = turns->take([&] { return carry_out(task, account.id(), line); });
    } catch (const Refusal& cause) {
        result = cat(cause.code(), ": ", cause.what());
    } catch (const Fault&) {
        result = "fault: the server failed to do that; its log says why";
    }
    const std::vector<std::string> lines = answer_lines(result);
    task.run([&](Job& job) {
        const auto owner = job.find(account.id());
        if (!owner) return;
        for (const std::string& each : lines) tell_account(job, *owner, each);
    });
}

}  // namespace

void provide_commands(Module& module) {
    module.provide(run_command, std::bind_front(run_and_answer, &module.keep<Turns>()));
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
