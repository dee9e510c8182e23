strake_add_test(sdk SOURCES types_test.cpp value_test.cpp LIBRARIES strake::sdk)
