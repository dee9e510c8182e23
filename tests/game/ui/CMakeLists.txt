strake_add_test(game_ui
    SOURCES controls_test.cpp panels_test.cpp screen.cpp table.cpp widgets_test.cpp
    LIBRARIES game_ui test_online)
