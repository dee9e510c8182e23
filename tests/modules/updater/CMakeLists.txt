strake_add_test(updater SOURCES updater_test.cpp LIBRARIES test_online)
