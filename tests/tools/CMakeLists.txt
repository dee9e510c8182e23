strake_add_test(tools
    SOURCES scripts_test.cpp
    LIBRARIES strake::testing test_processes)
