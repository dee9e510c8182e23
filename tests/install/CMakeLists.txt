# Only so that clang-tidy has a command for it; the test builds it against an installed prefix.
add_library(example_solo OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/solo/solo.cpp")
target_link_libraries(example_solo PRIVATE strake::client strake::embedded)

strake_add_test(install SOURCES install_test.cpp LIBRARIES strake::testing test_processes NEEDS programs)
if(STRAKE_SANITIZE)
    set(sanitize -fsanitize=${STRAKE_SANITIZE})
endif()
target_compile_definitions(test_install PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}" SANITIZE="${sanitize}")
