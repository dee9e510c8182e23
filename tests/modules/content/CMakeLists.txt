strake_add_module(quests quests.cpp)
set_target_properties(module_quests PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/content")

strake_add_test(content
    SOURCES content_test.cpp game_test.cpp shelf.cpp texts_test.cpp
    LIBRARIES yard
    NEEDS module_content module_maps module_critters module_items module_ai module_persistence
          module_quests)
