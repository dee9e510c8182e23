strake_add_module(replication
    crowds.cpp encoding.cpp follower.cpp numbers.cpp recipients.cpp replication.cpp view.cpp viewpoints.cpp)
target_link_libraries(module_replication PRIVATE strake::wire)
