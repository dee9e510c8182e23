add_subdirectory(files)

strake_add_module(maps
    blocking.cpp content_check.cpp directory.cpp instance.cpp layout.cpp layout_writer.cpp
    lifecycle.cpp loading.cpp maps.cpp paths.cpp placement.cpp rescue.cpp spawns.cpp spectators.cpp
    picture.cpp presence.cpp statics.cpp steps.cpp terrain.cpp visibility.cpp warps.cpp)
target_link_libraries(module_maps PRIVATE map_files strake::msgpack)
