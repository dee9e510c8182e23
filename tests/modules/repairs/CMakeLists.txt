find_library(LEVELDB_LIBRARY leveldb REQUIRED)

strake_add_test(repairs
    SOURCES damage_test.cpp migration_test.cpp old_world.cpp
    LIBRARIES strake::testing strake::msgpack test_processes "${LEVELDB_LIBRARY}"
    NEEDS strake strakectl module_accounts module_content module_critters module_items module_maps
        module_persistence module_persistence_faulty module_persistence_ledger)
