strake_add_test(map_files SOURCES tiled_test.cpp
    LIBRARIES strake::testing strake::yaml map_files z)
