find_library(LEVELDB_LIBRARY leveldb REQUIRED)
find_package(nlohmann_json REQUIRED)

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
target_sources(persistence_core PRIVATE
    backups/backup.cpp backups/backups.cpp backups/copies.cpp backups/draft.cpp
    backups/manifest.cpp backups/replacement.cpp backups/rotation.cpp)
target_link_libraries(persistence_core PUBLIC PkgConfig::sodium)

target_sources(persistence_core PRIVATE
    collections.cpp
    trails.cpp
    transfer/document.cpp
    transfer/exact_json.cpp
    transfer/exporting.cpp
    transfer/importing.cpp
    transfer/renumbering.cpp)
target_link_libraries(persistence_core PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(transfer/exact_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

strake_add_module(persistence persistence.cpp)
target_link_libraries(module_persistence PRIVATE persistence_core)
