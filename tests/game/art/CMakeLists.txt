include(../../support/FixtureModule.cmake)
strake_add_fixture_module(art_long_pack long_pack long_pack.cpp)

strake_add_test(game_art SOURCES demo_test.cpp effects_test.cpp looks_test.cpp text_test.cpp
    LIBRARIES game_art test_online
    NEEDS module_art_long_pack)
