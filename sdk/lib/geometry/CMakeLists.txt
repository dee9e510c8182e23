add_library(strake_geometry STATIC cell.cpp frontier.cpp grid.cpp jumps.cpp ground.cpp search.cpp trace.cpp route.cpp walk_encoding.cpp walk_plan.cpp)
add_library(strake::geometry ALIAS strake_geometry)
target_link_libraries(strake_geometry PUBLIC strake::sdk)
