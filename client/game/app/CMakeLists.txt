file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(game_app STATIC ${sources})
target_link_libraries(game_app PUBLIC game_ui PRIVATE game_scripts strake::msgpack)
