set(toolkit widgets.cpp widget_field.cpp widget_kinds.cpp)
add_library(game_widgets STATIC ${toolkit})
target_link_libraries(game_widgets PUBLIC game_art)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources ${toolkit})
add_library(game_ui STATIC ${sources})
target_link_libraries(game_ui PUBLIC game_widgets game_view)
