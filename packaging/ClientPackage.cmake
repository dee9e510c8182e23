# The Debian package of the graphical client: `cpack --config build/CPackClientConfig.cmake`.
include("${CMAKE_CURRENT_LIST_DIR}/CPackConfig.cmake")

set(CPACK_INSTALL_CMAKE_PROJECTS "${CMAKE_CURRENT_LIST_DIR};Strake;client;/")
set(CPACK_PACKAGE_NAME strake-client)
set(CPACK_PACKAGE_FILE_NAME strake-client)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "graphical client for Strake's online worlds")
set(CPACK_PACKAGE_DESCRIPTION
    "It plays any game on a Strake server, which sends it the maps, art and
scripts.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS strake)
unset(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA)
