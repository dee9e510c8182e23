find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET zlib libzstd)

# A library of its own, so that tests can compare every decoded tile with a checksum.
add_library(map_files STATIC
    collector.cpp conventions.cpp document.cpp footprint.cpp interpreter.cpp json.cpp lattice.cpp
    map_file.cpp plain_grid.cpp tile_data.cpp tiled.cpp tiled_links.cpp tiled_properties.cpp xml.cpp)
target_include_directories(map_files INTERFACE ..)
target_link_libraries(map_files
    PUBLIC strake::geometry
    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::compression)
