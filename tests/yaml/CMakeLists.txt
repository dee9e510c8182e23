strake_add_test(yaml SOURCES yaml_test.cpp LIBRARIES strake::yaml)
