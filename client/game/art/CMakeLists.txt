file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(game_art STATIC ${sources})
target_link_libraries(game_art PUBLIC game_frontend strake::client PRIVATE strake::yaml)
