strake_add_module(ai ai.cpp)
target_link_libraries(module_ai PRIVATE strake::geometry)
