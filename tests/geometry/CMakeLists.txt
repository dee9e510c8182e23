strake_add_test(geometry SOURCES geometry_test.cpp LIBRARIES strake::geometry)
