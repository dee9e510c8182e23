strake_add_test(game_scripts
    SOURCES ../app/seat.cpp demo_test.cpp failure_test.cpp scripts_test.cpp stage.cpp
    LIBRARIES game_app game_scripts test_online)
