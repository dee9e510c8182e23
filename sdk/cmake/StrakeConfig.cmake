# find_package(Strake) gives the functions strake_add_module, strake_add_tests and strake_add_run, and
# a library strake::NAME wherever a header says to link one. They need no development package: only
# the shared libraries that the server itself runs on. Names that start with `_strake`, and libraries
# that only headers in `internal` folders name, may change in any release.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(Strake_FIND_COMPONENTS)
    set(Strake_NOT_FOUND_MESSAGE "Strake has no components; link the libraries that you need")
    set(Strake_FOUND FALSE)
    return()
endif()

# This file may have been found through a link, as Debian's /lib is one to /usr/lib.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" Strake_PREFIX)
cmake_path(SET Strake_PREFIX NORMALIZE "${Strake_PREFIX}/../../..")
string(REGEX REPLACE "/$" "" Strake_PREFIX "${Strake_PREFIX}")

if(NOT TARGET strake::sdk)
    include("${CMAKE_CURRENT_LIST_DIR}/StrakeTargets.cmake")
    add_executable(strake::strake IMPORTED GLOBAL)
    set_target_properties(strake::strake PROPERTIES IMPORTED_LOCATION "${Strake_PREFIX}/bin/strake")
    # A project in plain C knows no C++ features.
    if(CMAKE_CXX_COMPILER_LOADED)
        target_compile_features(strake::sdk INTERFACE cxx_std_20)
    endif()
    target_compile_definitions(strake::embedded INTERFACE STRAKE_PROGRAM="${Strake_PREFIX}/bin/strake")
    target_sources(strake::testing INTERFACE "${CMAKE_CURRENT_LIST_DIR}/places.cpp")
    target_compile_definitions(strake::testing INTERFACE
        STRAKE_TESTING_PROGRAM="${Strake_PREFIX}/bin/strake"
        STRAKE_TESTING_MODULES="${CMAKE_BINARY_DIR}/lib/strake/modules")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/StrakeModule.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StrakeProject.cmake")
