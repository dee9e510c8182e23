strake_add_test(updater SOURCES updater_test.cpp LIBRARIES strake::release test_online)
