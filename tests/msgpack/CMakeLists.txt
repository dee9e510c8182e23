strake_add_test(msgpack SOURCES msgpack_test.cpp LIBRARIES strake::msgpack strake::yaml)
