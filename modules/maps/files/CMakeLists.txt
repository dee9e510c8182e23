find_package(pugixml REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET zlib libzstd)

# A library of its own, so that tests can compare every decoded tile with a checksum.
add_library(map_files STATIC conventions.cpp map_file.cpp tile_data.cpp tmx.cpp)
target_include_directories(map_files INTERFACE ..)
target_link_libraries(map_files
    PUBLIC strake::geometry
    PRIVATE pugixml::pugixml PkgConfig::compression)
