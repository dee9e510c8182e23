include(../../support/FixtureModule.cmake)
strake_add_fixture_module(accounts_roster roster roster.cpp)

strake_add_test(accounts
    SOURCES accounts_test.cpp provider_test.cpp throttle_test.cpp
    LIBRARIES test_online
    NEEDS module_accounts_roster)
