strake_add_module(updater listing.cpp publisher.cpp shelf.cpp updater.cpp)
target_link_libraries(module_updater PRIVATE strake::msgpack strake::release)
