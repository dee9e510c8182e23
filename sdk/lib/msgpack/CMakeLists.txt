find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)

add_library(strake_msgpack STATIC msgpack.cpp)
add_library(strake::msgpack ALIAS strake_msgpack)
target_include_directories(strake_msgpack SYSTEM PRIVATE "${MSGPACK_INCLUDE_DIR}")
target_compile_definitions(strake_msgpack PRIVATE MSGPACK_NO_BOOST)
target_link_libraries(strake_msgpack PUBLIC strake::sdk)
