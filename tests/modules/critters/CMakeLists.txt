strake_add_module(referee referee.cpp)
target_link_libraries(module_referee PRIVATE strake::geometry)
set_target_properties(module_referee PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/critters")

strake_add_test(critters
    SOURCES pitch.cpp walk_plan_test.cpp walking_test.cpp intent_test.cpp company_test.cpp
        standing_test.cpp
    LIBRARIES yard strake::geometry
    NEEDS module_content module_maps module_critters module_items module_persistence module_referee)
