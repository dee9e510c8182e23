add_subdirectory(files)

strake_add_module(maps creation.cpp maps.cpp occupants.cpp placement.cpp visibility.cpp)
target_link_libraries(module_maps PRIVATE map_files)
