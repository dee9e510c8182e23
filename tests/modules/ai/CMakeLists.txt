strake_add_test(ai SOURCES ai_test.cpp
    LIBRARIES strake::testing strake::geometry
    NEEDS module_content module_maps module_critters module_items module_ai)
