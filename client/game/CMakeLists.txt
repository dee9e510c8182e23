# The graphical client, but for what touches SDL. Headers are included as "game/FOLDER/FILE.hpp".
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
