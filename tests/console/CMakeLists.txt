include(../support/FixtureModule.cmake)

strake_add_fixture_module(console_echo echo echo.cpp)

strake_add_test(console
    SOURCES command_line_test.cpp demo_test.cpp echo_server.cpp pictures_test.cpp pseudo_terminal.cpp
        remote_test.cpp strakectl_test.cpp terminal_test.cpp
    LIBRARIES strake::testing strake_ctl test_processes
    NEEDS server module_console_echo module_persistence_faulty)
