strake_add_module(networking edge.cpp links.cpp networking.cpp traffic.cpp)
target_link_libraries(module_networking PRIVATE strake::wire Threads::Threads)
