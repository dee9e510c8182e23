strake_add_module(accounts accounts.cpp names.cpp passwords.cpp standing.cpp throttle.cpp)
target_link_libraries(module_accounts PRIVATE strake::token PkgConfig::sodium)
