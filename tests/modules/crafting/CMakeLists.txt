# The demo's recipes are tried with all its modules.
strake_add_test(crafting SOURCES conservation_test.cpp crafting_test.cpp
    LIBRARIES test_glade NEEDS server)
