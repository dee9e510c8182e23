find_library(LEVELDB_LIBRARY leveldb REQUIRED)

# All but the entry point, so that tests can put a failing disk under the same code.
add_library(persistence_core STATIC
    damage.cpp
    database.cpp
    migration.cpp
    placeholders.cpp
    repairs.cpp
    restore.cpp
    rules.cpp
    salvage.cpp
    storage.cpp
    store.cpp
    survey.cpp
    writer.cpp)
target_link_libraries(persistence_core
    PUBLIC strake::sdk strake::msgpack "${LEVELDB_LIBRARY}"
    PRIVATE strake::yaml Threads::Threads ${CMAKE_DL_LIBS})

strake_add_module(persistence persistence.cpp)
target_link_libraries(module_persistence PRIVATE persistence_core)
