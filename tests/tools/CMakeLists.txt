strake_add_test(tools
    SOURCES art_test.cpp scripts_test.cpp
    LIBRARIES strake::testing test_processes)
