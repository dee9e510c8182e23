add_library(strake_command_line STATIC binding.cpp reading.cpp words.cpp)
add_library(strake::command_line ALIAS strake_command_line)
target_link_libraries(strake_command_line PUBLIC strake::sdk PRIVATE strake::yaml)
