#include "help.hpp"

#include <strake/command_line.hpp>

#include "display.hpp"

namespace strake::ctl {

void show_help(Shell& shell, View args) {
    const Value declarations = shell.call("help");
    const std::string_view topic = args["topic"].is_nil() ? "" : args["topic"].as_text();
    Value chosen = Value::list();
    for (const View declared : declarations.items()) {
        if (declared["name"].as_text().starts_with(topic)) chosen.push(declared);
    }
    if (chosen.size() == 0) find_declaration(declarations, topic);
    shell.show(chosen, display_help(chosen));
}

}  // namespace strake::ctl
