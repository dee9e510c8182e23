strake_add_test(tools
    SOURCES art_test.cpp layers_test.cpp links_test.cpp ordinary_files_test.cpp scripts_test.cpp soak_test.cpp
    LIBRARIES strake::testing test_processes
    NEEDS server)
