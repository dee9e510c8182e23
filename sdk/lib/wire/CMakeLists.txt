pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)

add_library(strake_wire STATIC
    endpoint.cpp stream.cpp tcp.cpp udp.cpp udp_line.cpp upgrade.cpp websocket.cpp wire.cpp)
add_library(strake::wire ALIAS strake_wire)
target_link_libraries(strake_wire
    PUBLIC strake::msgpack strake::noise PRIVATE PkgConfig::enet PkgConfig::sodium)
