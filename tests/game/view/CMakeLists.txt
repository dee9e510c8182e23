strake_add_test(game_view SOURCES figures_test.cpp light_test.cpp tiles_test.cpp viewer.cpp
    LIBRARIES game_view test_online)
