strake_add_test(accounts SOURCES accounts_test.cpp LIBRARIES test_online)
