strake_add_module(networking
    admission.cpp bulk.cpp datagrams.cpp edge.cpp greeter.cpp links.cpp listeners.cpp
    networking.cpp orders.cpp round_trip.cpp settings.cpp traffic.cpp)
target_link_libraries(module_networking PRIVATE strake::wire Threads::Threads)
