strake_add_module(chat answers.cpp chat.cpp commands.cpp limits.cpp mutes.cpp speech.cpp)
target_link_libraries(module_chat PRIVATE strake::command_line strake::wire)
