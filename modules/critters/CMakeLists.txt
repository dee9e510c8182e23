strake_add_module(critters critters.cpp groups.cpp intent.cpp loading.cpp recovery.cpp riders.cpp
    routes.cpp walking.cpp)
target_link_libraries(module_critters PRIVATE strake::geometry)
