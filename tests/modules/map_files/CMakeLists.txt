strake_add_test(map_files SOURCES tiled_test.cpp
    LIBRARIES yard strake::yaml map_files z)
