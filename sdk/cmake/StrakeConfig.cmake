# find_package(Strake) gives strake::sdk, strake::client and strake_add_module. With
# `COMPONENTS embedded` it also finds the libraries that strake::embedded needs.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(sodium REQUIRED QUIET IMPORTED_TARGET libsodium)
pkg_check_modules(enet REQUIRED QUIET IMPORTED_TARGET libenet)

foreach(component IN LISTS Strake_FIND_COMPONENTS)
    if(NOT component STREQUAL "embedded")
        set(Strake_NOT_FOUND_MESSAGE "Strake has no component '${component}', only 'embedded'")
        set(Strake_FOUND FALSE)
        return()
    endif()
    find_dependency(absl)
    find_dependency(spdlog)
    find_dependency(yaml-cpp)
    pkg_check_modules(zmq REQUIRED QUIET IMPORTED_TARGET libzmq)
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/StrakeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StrakeModule.cmake")
