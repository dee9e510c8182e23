cmake_minimum_required(VERSION 3.25)
project(Strake VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# So that Export.cmake sees which libraries each folder has found.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(STRAKE_TESTS "Build the tests" ON)
set(STRAKE_SANITIZE "" CACHE STRING "Sanitizers for the kernel and every module, as for -fsanitize")

add_compile_options(-Wall -Wextra -Wconversion -Werror)
# The presets compile a target's files in batches, which takes a third of the time. GCC then takes
# each file for a header, and warns of its anonymous namespace.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # Only its -Wconversion includes the first for C++. The second is for libstdc++ 12's stable_sort,
    # which calls a function that it has deprecated itself.
    add_compile_options(-Wno-sign-conversion -Wno-deprecated-declarations)
endif()
if(STRAKE_SANITIZE)
    add_compile_options(-fsanitize=${STRAKE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${STRAKE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(zmq REQUIRED IMPORTED_TARGET GLOBAL libzmq)

include(sdk/cmake/StrakeModule.cmake)

# What a running server needs; `tools/run` builds this target alone.
add_custom_target(server)

add_subdirectory(sdk)
add_subdirectory(kernel)
add_subdirectory(sdk/testing)
add_subdirectory(modules)
add_subdirectory(client)
add_subdirectory(tools)
include(packaging/Install.cmake)
include(packaging/Package.cmake)

if(STRAKE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
