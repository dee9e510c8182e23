#include "local_commands.hpp"

#include <array>

#include <strake/types.hpp>

#include "help.hpp"
#include "new_project.hpp"

namespace strake::ctl {
namespace {

constexpr std::array command_table{
    LocalCommand{"help", "{topic:text?}", "List commands, or explain one", show_help},
    LocalCommand{"new module", "{folder:text,name:text?}",
                 "Write a C++ module with its tests and a world to try it in", new_module},
};

}  // namespace

std::span<const LocalCommand> local_commands() {
    return command_table;
}

Value declaration_of(const LocalCommand& command) {
    Value params = Value::list();
    if (!command.params.empty()) {
        const ValueType fields = parse_type(command.params);
        for (std::size_t i = 0; i < fields.names.size(); ++i)
            params.push(Value::map({{"name", fields.names[i]}, {"type", fields.parts[i].text()}}));
    }
    return Value::map({{"name", command.name}, {"help", command.help}, {"params", params}});
}

}  // namespace strake::ctl
