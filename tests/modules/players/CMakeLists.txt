strake_add_test(players SOURCES players_test.cpp LIBRARIES test_online)
