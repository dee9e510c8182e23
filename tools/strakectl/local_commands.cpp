#include "local_commands.hpp"

#include <array>

#include <strake/types.hpp>

#include "generate/commands.hpp"
#include "help.hpp"
#include "keygen.hpp"
#include "map.hpp"
#include "new_project.hpp"
#include "streams.hpp"
#include "top.hpp"

namespace strake::ctl {
namespace {

constexpr std::array command_table{
    LocalCommand{"help", "{topic:text?}", "List commands, or explain one", show_help},
    LocalCommand{"top", "{seconds:real?,count:int?}",
                 "Watch jobs, CPU, queues, locks, the journal and traffic", show_top},
    LocalCommand{"logs",
                 "{level:enum<debug|info|warning|error>?,source:text?,lines:int?,follow:bool?}",
                 "Follow the log, from a level up or of one module", follow_logs},
    LocalCommand{"events", "{match:list<text>?,lines:int?,follow:bool?}",
                 "Follow the server's events, or notices such as items.*", follow_events},
    LocalCommand{"map", "{target:text,at:cell?,width:int?,height:int?,follow:bool?}",
                 "Draw a map, or the surroundings of a player or an entity", show_map},
    LocalCommand{"keygen", "{file:text,role:enum<viewer|moderator|admin>?}",
                 "Make a key for a remote console", generate_keys},
    LocalCommand{"new module", "{folder:text,name:text?}",
                 "Write a C++ module with its tests and a world to try it in", new_module},
    LocalCommand{"new game", "{folder:text,name:text?}",
                 "Write a game with a map, a script, its test and TypeScript", new_game},
    LocalCommand{"types", "{config:text,file:text,set:list<text>?}",
                 "Write the TypeScript types of all that a config declares", write_types},
    LocalCommand{"reference", "{config:text,folder:text,check:bool?,set:list<text>?}",
                 "Write a config's API reference, or check that it is current", write_reference},
};

}  // namespace

std::span<const LocalCommand> local_commands() {
    return command_table;
}

Value local_declarations() {
    Value all = Value::list();
    for (const LocalCommand& command : command_table) all.push(declaration_of(command));
    return all;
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
