pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

add_library(strake_ctl STATIC command.cpp connection.cpp display.cpp)
target_include_directories(strake_ctl INTERFACE ..)
target_link_libraries(strake_ctl PUBLIC strake::sdk PRIVATE strake::msgpack strake::yaml PkgConfig::zmq)

add_executable(strakectl main.cpp session.cpp)
target_compile_definitions(strakectl PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(strakectl PRIVATE strake_ctl PkgConfig::edit)
# Optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(server strakectl)
