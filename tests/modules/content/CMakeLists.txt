strake_add_test(content SOURCES content_test.cpp
    LIBRARIES strake::testing strake::geometry
    NEEDS module_content module_maps module_critters module_items module_ai)
