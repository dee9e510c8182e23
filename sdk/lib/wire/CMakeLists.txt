add_library(strake_wire STATIC endpoint.cpp tcp.cpp wire.cpp)
add_library(strake::wire ALIAS strake_wire)
target_link_libraries(strake_wire PUBLIC strake::msgpack strake::noise)
