file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(game_view STATIC ${sources})
target_link_libraries(game_view PUBLIC game_art strake::client PRIVATE strake::tiled)
