strake_add_module(accounts accounts.cpp)
target_link_libraries(module_accounts PRIVATE PkgConfig::sodium)
