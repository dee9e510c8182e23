strake_add_test(game_app SOURCES demo_test.cpp seat.cpp start_test.cpp
    LIBRARIES game_app test_online)

if(TARGET strake-client)
    strake_add_test(game_sdl SOURCES sdl_test.cpp
        LIBRARIES game_sdl strake::testing test_processes NEEDS server strake-client)
endif()
