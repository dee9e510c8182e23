# What a project outside the tree has besides strake_add_module.

# Every module of the project, and nothing else.
if(NOT TARGET strake_modules)
    add_custom_target(strake_modules)
endif()

# strake_add_tests(NAME sources...) builds the GoogleTest program test_NAME with the harness. CTest
# runs it in the current source folder. Without GoogleTest the rest still builds, and a test fails.
function(strake_add_tests name)
    enable_testing()
    find_package(GTest QUIET)
    get_target_property(harness strake::testing IMPORTED_LOCATION)
    if(NOT GTest_FOUND)
        set(lack "GoogleTest is missing. Install it (libgtest-dev on Debian)")
    elseif(NOT EXISTS "${harness}")
        set(lack "Strake's harness has not been built. Run its tools/build")
    endif()
    if(lack)
        message(WARNING "test_${name} is not built: ${lack}, and configure again.")
        add_test(NAME test_${name} COMMAND sh -c "echo \"$0\" && false" "${lack}")
        return()
    endif()
    include(GoogleTest)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE strake::testing GTest::gtest_main)
    if(TARGET GTest::gmock)
        target_link_libraries(test_${name} PRIVATE GTest::gmock)
    endif()
    target_compile_options(test_${name} PRIVATE $<$<CONFIG:>:-g>)
    add_dependencies(test_${name} strake_modules)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" PROPERTIES TIMEOUT 300)
endfunction()

# strake_add_run(CONFIG) writes the script `run` into the build folder. It builds the modules, serves
# CONFIG with them in watch mode, and builds them again at each save. Its arguments go to
# `strake run`.
function(strake_add_run config)
    cmake_path(ABSOLUTE_PATH config)
    get_target_property(program strake::strake IMPORTED_LOCATION)
    set(words env "CMAKE_COMMAND=${CMAKE_COMMAND}"
        "STRAKE_MODULE_PATH=${CMAKE_BINARY_DIR}/lib/strake/modules"
        "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/watch.sh" "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}"
        strake_modules "${program}" run "${config}" --watch)
    list(TRANSFORM words REPLACE "'" "'\\\\''")
    list(JOIN words "' '" command)
    file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/run" CONTENT "#!/bin/sh\nexec '${command}' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
endfunction()
