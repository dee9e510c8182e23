# The tests of crafting use it too.
add_library(test_glade STATIC glade.cpp)
target_link_libraries(test_glade PUBLIC strake::testing GTest::gmock)
target_include_directories(test_glade PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(test_glade PRIVATE -O0)

strake_add_test(actions
    SOURCES gathering_test.cpp hauling_test.cpp timed_test.cpp use_test.cpp
    LIBRARIES test_glade
    NEEDS module_accounts module_actions module_content module_critters module_items module_maps
          module_persistence module_players module_replication module_scripting)
