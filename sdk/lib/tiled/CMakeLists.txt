find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET zlib libzstd)

add_library(strake_tiled STATIC
    document.cpp json.cpp lattice.cpp looks.cpp map.cpp properties.cpp tile_data.cpp tilesets.cpp xml.cpp)
add_library(strake::tiled ALIAS strake_tiled)
target_link_libraries(strake_tiled
    PUBLIC strake::geometry
    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::compression)
