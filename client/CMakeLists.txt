add_library(strake_client STATIC
    src/chat.cpp src/client.cpp src/connection.cpp src/install.cpp src/mirror.cpp src/mirrored_entity.cpp
    src/login.cpp src/movement.cpp src/retries.cpp src/surroundings.cpp src/socket_carrier.cpp
    src/terrain.cpp src/udp_carrier.cpp src/track.cpp src/update.cpp)
add_library(strake::client ALIAS strake_client)
target_include_directories(strake_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(strake_client PUBLIC strake::geometry strake::wire PRIVATE strake::release Threads::Threads)

add_executable(strake-bot
    bot/bot.cpp bot/hunter.cpp bot/main.cpp bot/maker.cpp bot/options.cpp bot/scene.cpp bot/visit.cpp)
target_link_libraries(strake-bot PRIVATE strake::client)
target_include_directories(strake-bot PRIVATE .)
# The server's first log line suggests running it.
add_dependencies(server strake-bot)
set_source_files_properties(bot/options.cpp PROPERTIES
    COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS STRAKE_VERSION="${PROJECT_VERSION}")

# The graphical client has no threads of its own for ThreadSanitizer to check.
if(NOT STRAKE_SANITIZE STREQUAL "thread")
    add_subdirectory(game)
    add_subdirectory(sdl)
endif()
