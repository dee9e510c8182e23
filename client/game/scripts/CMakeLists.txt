file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(game_scripts STATIC ${sources})
target_link_libraries(game_scripts PUBLIC game_ui game_view PRIVATE strake::msgpack strake::script_host)
