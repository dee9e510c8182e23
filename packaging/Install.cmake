# What `cmake --install` puts in a prefix. It can be moved, since everything finds the rest by its
# own place. The build folder is laid out to serve as a prefix too.
include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/Export.cmake")

# Programs and modules.
foreach(program strake strakectl strake-bot strake-import strake-test)
    if(TARGET ${program})
        install(TARGETS ${program} RUNTIME DESTINATION bin)
        add_dependencies(programs ${program})
    endif()
endforeach()
if(TARGET strake-client)
    install(TARGETS strake-client RUNTIME DESTINATION bin COMPONENT client)
    install(FILES LICENSE DESTINATION share/doc/strake-client COMPONENT client EXCLUDE_FROM_ALL)
    add_dependencies(programs strake-client)
endif()
file(GLOB modules RELATIVE "${PROJECT_SOURCE_DIR}/modules" "${PROJECT_SOURCE_DIR}/modules/*/CMakeLists.txt")
list(TRANSFORM modules REPLACE "(.*)/CMakeLists.txt" "module_\\1")
install(TARGETS ${modules} LIBRARY DESTINATION lib/strake/modules)
install(TARGETS module_stand_in LIBRARY DESTINATION lib/strake/testing)

# Libraries and headers.
file(GLOB libraries RELATIVE "${PROJECT_SOURCE_DIR}/sdk/lib" "${PROJECT_SOURCE_DIR}/sdk/lib/*")
list(APPEND libraries sdk client embedded kernel testing)
foreach(name IN LISTS libraries)
    install(TARGETS strake_${name} ARCHIVE DESTINATION lib/strake)
    add_dependencies(programs strake_${name})
endforeach()
install(DIRECTORY sdk/include/ sdk/testing/include/ client/include/ kernel/include/
    DESTINATION include)

# The package that find_package(Strake) reads.
set(package lib/cmake/Strake)
set(staged "${PROJECT_BINARY_DIR}/packaging")
file(GLOB package_files CONFIGURE_DEPENDS sdk/cmake/*)
foreach(file IN LISTS package_files ITEMS "${PROJECT_SOURCE_DIR}/sdk/testing/places.cpp")
    cmake_path(GET file FILENAME name)
    configure_file("${file}" ${package}/${name} COPYONLY)
endforeach()
write_basic_package_version_file(${package}/StrakeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
strake_export("${PROJECT_BINARY_DIR}/${package}/StrakeTargets.cmake"
    BUILD "$<TARGET_FILE:strake_%>" ${libraries})
strake_export("${staged}/StrakeTargets.cmake"
    INSTALL "\${Strake_PREFIX}/lib/strake/libstrake_%.a" ${libraries})
install(DIRECTORY "${PROJECT_BINARY_DIR}/${package}/" DESTINATION ${package}
    PATTERN StrakeTargets.cmake EXCLUDE PATTERN *.sh EXCLUDE)
install(FILES "${staged}/StrakeTargets.cmake" DESTINATION ${package})
install(PROGRAMS sdk/cmake/watch.sh DESTINATION ${package})

# The demo, whose world moves from the checkout to the user's home, since a prefix may be read-only.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS config/demo.yaml)
file(READ config/demo.yaml demo)
string(REGEX REPLACE "\ndata: [^\n]*" "\ndata: ~/.local/share/strake/demo" demo "${demo}")
file(WRITE "${staged}/demo.yaml" "${demo}")
install(FILES "${staged}/demo.yaml" DESTINATION share/strake/config)
install(DIRECTORY config/ DESTINATION share/strake/config
    PATTERN demo.yaml EXCLUDE PATTERN node_modules EXCLUDE PATTERN .strake EXCLUDE
    PATTERN "tsconfig*.json" EXCLUDE)

install(FILES packaging/strake.service packaging/strake.sysusers packaging/strake.tmpfiles
    DESTINATION share/strake/systemd)

# Templates and documents.
install(DIRECTORY sdk/templates sdk/scripting DESTINATION share/strake USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs examples DESTINATION share/doc/strake
    PATTERN __pycache__ EXCLUDE PATTERN node_modules EXCLUDE)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/strake)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/strake" "${PROJECT_BINARY_DIR}/share/doc/strake")
foreach(folder templates scripting)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sdk/${folder}"
        "${PROJECT_BINARY_DIR}/share/strake/${folder}" SYMBOLIC)
endforeach()
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_BINARY_DIR}/share/doc/strake/docs" SYMBOLIC)
