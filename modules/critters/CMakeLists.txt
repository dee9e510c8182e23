strake_add_module(critters critters.cpp)
target_link_libraries(module_critters PRIVATE strake::geometry)
