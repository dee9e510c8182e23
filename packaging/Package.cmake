# The Debian package: `tools/package`, or `cpack --config build/CPackConfig.cmake`.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME strake)
# Debian requires the field, and the project has no address. `tools/package -D` overrides it.
set(CPACK_PACKAGE_CONTACT "The Strake authors <nobody@strake.invalid>")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative server for persistent online worlds")
set(CPACK_PACKAGE_DESCRIPTION
    "A small kernel holds the state and runs every job as a transaction. Maps,
items, networking, storage and gameplay are modules, which can be swapped
while players stay connected.

This package has the server, its console and tools, the bundled modules, a
demo world, and the SDK for modules in C++.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Debian.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(IPSEC_MB_HEADERS)
    # Loaded at run time, so nothing finds it among the dependencies.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libipsec-mb1)
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "strake-client, g++ (>= 4:12), cmake (>= 3.25), make, libgtest-dev, libgmock-dev, gdb, nodejs (>= 18), npm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(WRITE "${PROJECT_BINARY_DIR}/packaging/conffiles" "/etc/strake/server.yaml\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/packaging/conffiles")
include(CPack)

if(TARGET strake-client)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/ClientPackage.cmake" CPackClientConfig.cmake COPYONLY)
endif()
