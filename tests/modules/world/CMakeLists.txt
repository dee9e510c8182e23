strake_add_test(world SOURCES world_test.cpp LIBRARIES test_online)
