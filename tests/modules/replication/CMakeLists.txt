strake_add_test(replication
    SOURCES chaos_test.cpp mirror_test.cpp privacy_test.cpp replication_test.cpp scopes_test.cpp
            views.cpp
    LIBRARIES test_online)
