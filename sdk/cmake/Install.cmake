# What `cmake --install` puts in a prefix: the programs, the modules, and the libraries with the
# package that finds them. The prefix can be moved, since programs find modules beside themselves.
include(CMakePackageConfigHelpers)

set(libraries sdk client embedded kernel)
file(GLOB shared RELATIVE "${PROJECT_SOURCE_DIR}/sdk/lib" "${PROJECT_SOURCE_DIR}/sdk/lib/*")
foreach(name IN LISTS libraries shared)
    set_target_properties(strake_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS strake_${name} EXPORT Strake ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
    add_dependencies(programs strake_${name})
endforeach()
install(DIRECTORY sdk/include/ client/include/ kernel/include/ DESTINATION include)

install(TARGETS strake EXPORT Strake RUNTIME DESTINATION bin)
install(TARGETS strakectl strake-bot strake-import RUNTIME DESTINATION bin)
file(GLOB modules RELATIVE "${PROJECT_SOURCE_DIR}/modules" "${PROJECT_SOURCE_DIR}/modules/*/CMakeLists.txt")
list(TRANSFORM modules REPLACE "(.*)/CMakeLists.txt" "module_\\1")
install(TARGETS ${modules} LIBRARY DESTINATION lib/strake/modules)
install(DIRECTORY config/ DESTINATION share/strake/config)

set(package lib/cmake/Strake)
install(EXPORT Strake NAMESPACE strake:: FILE StrakeTargets.cmake DESTINATION ${package})
write_basic_package_version_file(StrakeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES sdk/cmake/StrakeConfig.cmake sdk/cmake/StrakeModule.cmake sdk/cmake/module.map
    "${PROJECT_BINARY_DIR}/StrakeConfigVersion.cmake" DESTINATION ${package})
