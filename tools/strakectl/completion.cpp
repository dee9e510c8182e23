#include "completion.hpp"

#include <algorithm>

#include <strake/internal/command_line.hpp>

#include "choices.hpp"
#include "command.hpp"

namespace strake::ctl {
namespace {

/// Stands for the word that is being typed, to learn which parameter it would fill.
constexpr std::string_view cursor_mark = "\x01";

std::vector<std::string> command_names(Shell& shell) {
    std::vector<std::string> names = field_of_each(shell.peek("help"), "name");
    for (const LocalCommand& command : local_commands())
        names.emplace_back(command.name.substr(0, command.name.find(' ')));
    return names;
}

/// Several groups are offered as `items.` and `maps.`, not as all of their operations.
void offer_commands(Shell& shell, Completion& completion) {
    std::vector<std::string> groups;
    for (const std::string& name : command_names(shell)) {
        if (!name.starts_with(completion.begun)) continue;
        const std::size_t dot = name.find('.', completion.begun.size());
        groups.push_back(dot == std::string::npos ? name : name.substr(0, dot + 1));
        completion.choices.push_back(name);
    }
    if (completion.choices.size() > 1) completion.choices = groups;
}

void offer_second_words(const std::string& first, Completion& completion) {
    for (const LocalCommand& command : local_commands()) {
        if (command.name.starts_with(first + " "))
            completion.choices.emplace_back(command.name.substr(first.size() + 1));
    }
}

void offer_values(Shell& shell, std::string_view command, View parameter, Completion& completion) {
    if (command == "help") {
        offer_commands(shell, completion);
        return;
    }
    // Lists are written with commas.
    completion.begun.erase(0, completion.begun.rfind(',') + 1);
    for (std::string& choice : choices_for(shell, command, parameter, completion.begun))
        completion.choices.push_back(std::move(choice));
}

void offer_arguments(Shell& shell, std::span<const Word> words, Completion& completion) {
    Invocation invocation = look_up(shell, words);
    const View declaration = invocation.declaration;
    const std::string_view command = declaration["name"].as_text();
    completion.usage = printable(usage_of(declaration));
    const std::size_t equals = completion.begun.find('=');
    const Value before = assign_words(declaration, invocation.words);
    const std::string marked = cat(completion.begun.substr(0, equals + 1), cursor_mark);
    invocation.words.push_back({marked, marked});
    const Value given = assign_words(declaration, invocation.words);
    completion.begun.erase(0, equals + 1);
    for (const View parameter : declaration["params"].items()) {
        if (given[parameter["name"].as_text()] == cursor_mark)
            offer_values(shell, command, parameter, completion);
    }
    const auto fits = [&](const std::string& choice) {
        return choice.starts_with(completion.begun);
    };
    if (equals != std::string::npos || std::ranges::any_of(completion.choices, fits)) return;
    for (const std::string& name : field_of_each(declaration["params"], "name")) {
        if (before[name].is_nil()) completion.choices.push_back(name + "=");
    }
}

}  // namespace

Completion complete(Shell& shell, std::string_view line) {
    std::vector<Word> words = split_words(cat(line, cursor_mark));
    if (words.empty()) return {};
    if (!words.back().closed) words = split_words(cat(line, cursor_mark, '"'));
    Completion completion{words.back().text.substr(0, words.back().text.rfind(cursor_mark))};
    words.pop_back();
    try {
        if (words.size() == 1) offer_second_words(words.front().text, completion);
        if (words.empty()) {
            offer_commands(shell, completion);
        } else if (completion.choices.empty()) {
            offer_arguments(shell, words, completion);
        }
    } catch (const Unreachable&) {
        throw;
    } catch (const Refusal&) {
        completion.choices.clear();
    }
    std::erase_if(completion.choices, [&](const std::string& choice) {
        return !choice.starts_with(completion.begun) || printable(choice) != choice ||
               choice.find('"') != std::string::npos;
    });
    std::ranges::sort(completion.choices);
    completion.choices.erase(std::ranges::unique(completion.choices).begin(),
                             completion.choices.end());
    return completion;
}

}  // namespace strake::ctl
