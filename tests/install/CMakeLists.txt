# Only so that clang-tidy has a command for it; the test builds it against an installed prefix.
add_library(example_solo OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/solo/solo.cpp")
target_link_libraries(example_solo PRIVATE strake::client strake::embedded)

# What these build outside the tree would need the sanitizers too, and would show them nothing new.
if(STRAKE_SANITIZE)
    return()
endif()

include(../support/FixtureModule.cmake)
strake_add_fixture_module(juggler juggler juggler/juggler.cpp)
target_link_libraries(module_juggler PRIVATE strake::geometry)

strake_add_test(install SOURCES boundary_test.cpp install_test.cpp new_module_test.cpp
    LIBRARIES strake::testing test_prefix NEEDS programs module_juggler)
target_compile_definitions(test_install PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CPACK_PROGRAM="${CMAKE_CPACK_COMMAND}" C_COMPILER="${CMAKE_C_COMPILER}"
    NM_PROGRAM="${CMAKE_NM}")
