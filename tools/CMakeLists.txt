# Every program and module, but no test; `tools/build` builds this target.
add_custom_target(programs)
add_dependencies(programs server)

# The server's first log lines suggest trying the bot.
if(TARGET strake-bot)
    add_dependencies(server strake-bot)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
