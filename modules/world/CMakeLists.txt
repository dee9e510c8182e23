strake_add_module(world changing.cpp drawing.cpp finding.cpp inspecting.cpp targets.cpp world.cpp)
target_link_libraries(module_world PRIVATE strake::geometry)
