pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

# The protocol's client, and pictures of results.
add_library(strake_ctl STATIC
    canvas.cpp connection.cpp display.cpp exchange.cpp keys.cpp link.cpp map_picture.cpp paths.cpp
    rates.cpp table.cpp top_picture.cpp)
target_include_directories(strake_ctl INTERFACE ..)
target_link_libraries(strake_ctl
    PUBLIC strake::command_line PRIVATE strake::msgpack PkgConfig::sodium PkgConfig::zmq)

add_executable(strakectl
    choices.cpp command.cpp completion.cpp editor.cpp flags.cpp help.cpp history_file.cpp keygen.cpp
    local_commands.cpp main.cpp map.cpp progress_line.cpp screen.cpp session.cpp shell.cpp
    streams.cpp terminal.cpp top.cpp)
target_compile_definitions(strakectl PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_include_directories(strakectl PRIVATE "${PROJECT_SOURCE_DIR}/client")
target_link_libraries(strakectl PRIVATE strake_ctl PkgConfig::edit)
# Optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(server strakectl)

# Local commands that other parts of the product bring: one target_sources line each.
target_sources(strakectl PRIVATE new_project.cpp)
target_sources(strakectl PRIVATE generate/commands.cpp generate/reference.cpp generate/schema.cpp
    generate/typescript_calls.cpp generate/typescript_entities.cpp generate/typescript_text.cpp)
target_link_libraries(strakectl PRIVATE strake::msgpack)
