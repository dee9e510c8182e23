#include "help.hpp"

#include <algorithm>

#include <strake/internal/command_line.hpp>

#include "display.hpp"
#include "local_commands.hpp"
#include "table.hpp"

namespace strake::ctl {
namespace {

/// A longer usage has its help on the next line.
constexpr std::size_t widest_usage = 38;
constexpr std::size_t narrowest_help = 30;

/// Every line but the first is indented.
std::string wrapped(std::string_view text, std::size_t indent, const Canvas& canvas) {
    const std::size_t room = std::max(canvas.columns, indent + narrowest_help) - indent;
    std::string out;
    while (text.size() > room) {
        const std::size_t space = text.rfind(' ', room);
        if (space == std::string::npos) break;
        out.append(text.substr(0, space)).append("\n").append(indent, ' ');
        text.remove_prefix(space + 1);
    }
    return cat(out, text, "\n");
}

std::string_view group_of(View declaration) {
    const std::string_view name = declaration["name"].as_text();
    const std::size_t dot = name.find('.');
    return dot == std::string::npos ? "" : name.substr(0, dot);
}

std::string usages(View declarations, const Canvas& canvas) {
    std::size_t width = 0;
    for (const View declared : declarations.items())
        width = std::max(width, std::min(usage_of(declared).size(), widest_usage));
    std::string out;
    for (const View declared : declarations.items()) {
        const std::string usage = printable(usage_of(declared));
        const std::size_t name = std::min(declared["name"].size(), usage.size());
        out += canvas.paint(Ink::bold, usage.substr(0, name)) + usage.substr(name);
        if (usage.size() > width) out += '\n';
        out.append(width + 2 - (usage.size() > width ? 0 : usage.size()), ' ');
        out += wrapped(in_one_line(declared["help"]), width + 2, canvas);
    }
    return out;
}

/// The whole list is several screens long, so a terminal gets each group's verbs.
std::string overview(View declarations, const Canvas& canvas) {
    Value ungrouped = Value::list();
    std::vector<std::pair<std::string, std::string>> groups;
    std::size_t width = 0;
    for (const View declared : declarations.items()) {
        const std::string group = printable(group_of(declared));
        if (group.empty()) {
            ungrouped.push(declared);
            continue;
        }
        if (groups.empty() || groups.back().first != group) groups.emplace_back(group, "");
        groups.back().second +=
            cat(" ", printable(declared["name"].as_text().substr(group_of(declared).size() + 1)));
        width = std::max(width, group.size() + 1);
    }
    std::string out;
    for (const auto& [group, verbs] : groups) {
        out += canvas.paint(Ink::bold, pad_right(group + ".", width + 1));
        out += wrapped(std::string_view{verbs}.substr(1), width + 1, canvas);
    }
    return out + '\n' + usages(ungrouped, canvas) +
           "\n'help modules' lists a group, and 'help modules.reload' explains an operation.\n";
}

std::string details(View declared, const Canvas& canvas) {
    Table table{.indent = 2};
    for (const View parameter : declared["params"].items()) {
        std::string type = in_one_line(parameter["type"]);
        if (type.ends_with('?')) type = type.substr(0, type.size() - 1) + ", optional";
        table.rows.push_back({in_one_line(parameter["name"]), type});
    }
    std::string out = cat(canvas.paint(Ink::bold, printable(usage_of(declared))), "\n",
                          wrapped(in_one_line(declared["help"]), 0, canvas), table.draw({}));
    if (declared["module"].is_nil()) return out;
    const View result = declared["result"];
    const bool returns = result.size() > 0 && result != "nil" && result != "any";
    if (returns) out += cat("Returns ", in_one_line(result), "\n");
    return out + cat(declared["task"] == true ? "A task of " : "An operation of ",
                     in_one_line(declared["module"]), ", for the role ",
                     in_one_line(declared["role"]), ".\n");
}

/// Those whose name begins with the topic, or else those that mention it.
Value on_topic(View declarations, std::string_view topic) {
    Value beginning = Value::list();
    Value mentioning = Value::list();
    for (const View declared : declarations.items()) {
        const std::string text = cat(declared["name"].as_text(), " ", declared["help"].as_text());
        if (text.starts_with(topic)) beginning.push(declared);
        if (text.find(topic) != std::string::npos) mentioning.push(declared);
    }
    return beginning.size() > 0 ? beginning : mentioning;
}

std::string help_text(View chosen, std::string_view topic) {
    const Canvas canvas = Terminal::canvas();
    if (topic.empty() && canvas.rows != Canvas::endless) return overview(chosen, canvas);
    Value others = Value::list();
    std::string exact;
    for (const View declared : chosen.items()) {
        if (declared["name"] == topic) {
            exact = details(declared, canvas);
        } else {
            others.push(declared);
        }
    }
    return cat(exact, exact.empty() || others.size() == 0 ? "" : "\n", usages(others, canvas));
}

}  // namespace

std::string local_help() {
    return usages(local_declarations(), {.columns = 100});
}

void show_help(Shell& shell, View args) {
    const std::string_view topic = args["topic"].is_nil() ? "" : args["topic"].as_text();
    Value all = local_declarations();
    Value operations;
    try {
        operations = shell.call("help");
    } catch (const Unreachable&) {
        const auto is_topic = [&](const LocalCommand& command) {
            return command.name == topic || command.name.starts_with(cat(topic, " "));
        };
        if (std::ranges::none_of(local_commands(), is_topic)) throw;
    }
    for (const View declared : operations.items()) {
        if (declared["name"] != "help") all.push(declared);
    }
    const Value chosen = on_topic(all, topic);
    if (chosen.size() == 0) find_declaration(all, topic);
    shell.show(topic.empty() ? operations : chosen, help_text(chosen, topic));
}

}  // namespace strake::ctl
