# Each folder is one module of that name.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_subdirectory(${name})
    add_dependencies(server module_${name})
endforeach()
