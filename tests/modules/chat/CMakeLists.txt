include(../../support/FixtureModule.cmake)
strake_add_fixture_module(chat_censor censor censor.cpp)

strake_add_test(chat
    SOURCES commands_test.cpp speech_test.cpp tavern.cpp
    LIBRARIES test_online
    NEEDS module_chat_censor)
