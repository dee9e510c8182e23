strake_add_test(import SOURCES import_test.cpp importing.cpp served_test.cpp
    LIBRARIES strake::testing strake::yaml map_files test_processes PkgConfig::sodium
    NEEDS strake-import server)
