include(../../support/FixtureModule.cmake)

strake_add_fixture_module(ai_usher usher usher.cpp)

strake_add_test(ai
    SOURCES fighting_test.cpp glade.cpp orders_test.cpp pursuit_test.cpp wandering_test.cpp
    LIBRARIES yard strake::geometry strake_kernel
    NEEDS module_content module_maps module_critters module_items module_ai module_persistence
          module_combat module_scripting module_ai_usher)
target_include_directories(test_ai PRIVATE "${PROJECT_SOURCE_DIR}")
