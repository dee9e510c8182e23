# What reads clients' bytes and needs no thread, so that it can be fuzzed.
add_library(networking_core STATIC
    admission.cpp bulk.cpp datagrams.cpp greeter.cpp links.cpp listeners.cpp orders.cpp
    round_trip.cpp settings.cpp state.cpp traffic.cpp)
target_link_libraries(networking_core PUBLIC strake::wire)

strake_add_module(networking edge.cpp networking.cpp)
target_link_libraries(module_networking PRIVATE networking_core Threads::Threads)
