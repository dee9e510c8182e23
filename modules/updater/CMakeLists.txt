strake_add_module(updater updater.cpp)
target_link_libraries(module_updater PRIVATE strake::release)
