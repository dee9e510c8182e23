strake_add_test(wire SOURCES wire_test.cpp LIBRARIES strake::wire)
