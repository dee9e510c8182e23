# strake-client, which is left out where SDL is not installed. Nothing else touches SDL.
unset(sdl_FOUND CACHE)
pkg_check_modules(sdl QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_image SDL2_mixer SDL2_ttf>=2.0.18)
if(NOT sdl_FOUND)
    message(STATUS "SDL2 is not installed, so strake-client is left out")
    return()
endif()

add_library(game_sdl STATIC sdl_frontend.cpp sdl_input.cpp sdl_renderer.cpp sdl_sound.cpp sdl_typeface.cpp)
target_link_libraries(game_sdl PUBLIC game_frontend PRIVATE PkgConfig::sdl)

add_executable(strake-client main.cpp options.cpp)
target_link_libraries(strake-client PRIVATE game_app game_sdl)
set_source_files_properties(options.cpp PROPERTIES
    COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS STRAKE_VERSION="${PROJECT_VERSION}")
