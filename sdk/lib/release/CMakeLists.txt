add_library(strake_release STATIC release.cpp release_folder.cpp)
add_library(strake::release ALIAS strake_release)
target_link_libraries(strake_release PUBLIC strake::sdk PRIVATE strake::msgpack PkgConfig::sodium)
