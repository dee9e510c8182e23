# A library of its own, so that tests can read maps without a server.
add_library(map_files STATIC
    collector.cpp conventions.cpp footprint.cpp interpreter.cpp map_file.cpp plain_grid.cpp)
target_include_directories(map_files INTERFACE ..)
target_link_libraries(map_files PUBLIC strake::tiled)
