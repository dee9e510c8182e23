find_package(GTest REQUIRED)
include(GoogleTest)

# Batches include their files by absolute path. With that in __FILE__, ccache would serve no other
# checkout.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

# These run one thing at a time, so ThreadSanitizer has nothing to find in them. It sees their modules
# under load in the others.
set(serial_tests
    actions ai combat content crafting critters gameplay geometry import items limits map_files maps
    msgpack noise research rounds sdk worldsim yaml)

# strake_add_test(NAME SOURCES files... [LIBRARIES targets...] [NEEDS targets...])
# builds the program test_NAME. NEEDS names the modules and programs that it runs.
function(strake_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS")
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES}
        test_memory_cap test_paths GTest::gmock GTest::gtest_main)
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    # Optimising test bodies costs far more time than it saves.
    target_compile_options(test_${name} PRIVATE -O0)
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    if(arg_NEEDS)
        add_dependencies(test_${name} ${arg_NEEDS})
    endif()
    if(STRAKE_SANITIZE STREQUAL "thread" AND name IN_LIST serial_tests)
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        return()
    endif()
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST
        PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

add_library(test_memory_cap OBJECT support/memory_cap.cpp)

add_library(test_paths STATIC support/paths.cpp)
target_compile_definitions(test_paths PRIVATE
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt modules/*/CMakeLists.txt game/*/CMakeLists.txt)
if(NOT TARGET game_frontend)
    list(FILTER lists EXCLUDE REGEX "/tests/game/[^/]+/CMakeLists.txt$")
endif()
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
