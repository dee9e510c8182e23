strake_add_test(game_art SOURCES demo_test.cpp effects_test.cpp looks_test.cpp text_test.cpp
    LIBRARIES game_art test_online)
