strake_add_test(maps SOURCES maps_test.cpp
    LIBRARIES strake::testing strake::yaml strake::geometry
    NEEDS module_content module_maps module_critters module_items module_persistence)
