strake_add_test(sdk SOURCES value_test.cpp LIBRARIES strake::sdk)
