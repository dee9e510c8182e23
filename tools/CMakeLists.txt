# Every program and module, but no test; `tools/build` builds this target.
add_custom_target(programs)
add_dependencies(programs server)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
