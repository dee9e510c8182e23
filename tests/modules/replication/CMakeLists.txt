strake_add_test(replication SOURCES mirror_test.cpp replication_test.cpp LIBRARIES test_online)
