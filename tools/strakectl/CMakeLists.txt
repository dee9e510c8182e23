pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

add_library(strake_ctl STATIC connection.cpp display.cpp paths.cpp)
target_include_directories(strake_ctl INTERFACE ..)
target_link_libraries(strake_ctl PUBLIC strake::command_line PRIVATE strake::msgpack PkgConfig::zmq)

add_executable(strakectl main.cpp help.cpp local_commands.cpp session.cpp shell.cpp)
target_compile_definitions(strakectl PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(strakectl PRIVATE strake_ctl PkgConfig::edit)
# Optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(server strakectl)

# Local commands that other parts of the product bring: one target_sources line each.
target_sources(strakectl PRIVATE new_project.cpp)
