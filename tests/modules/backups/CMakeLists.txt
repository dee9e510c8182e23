strake_add_test(backups
    SOURCES backup_test.cpp copy_test.cpp format_test.cpp market.cpp restore_test.cpp
        schedule_test.cpp
    LIBRARIES strake::testing test_processes persistence_core
    NEEDS module_accounts module_content module_critters module_items module_maps module_persistence)
target_include_directories(test_backups PRIVATE "${PROJECT_SOURCE_DIR}/modules/persistence")
