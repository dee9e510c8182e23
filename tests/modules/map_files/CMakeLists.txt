strake_add_test(map_files
    SOURCES bad_files_test.cpp meaning_test.cpp samples.cpp shared_maps_test.cpp tiled_test.cpp
    LIBRARIES yard strake::yaml map_files z)
