strake_add_test(maps SOURCES files_test.cpp maps_test.cpp
    LIBRARIES strake::testing strake::yaml map_files z
    NEEDS module_content module_maps module_critters module_items module_persistence)
