strake_add_module(replication replication.cpp view.cpp)
target_link_libraries(module_replication PRIVATE strake::wire)
