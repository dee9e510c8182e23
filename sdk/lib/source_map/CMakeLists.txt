add_library(strake_source_map STATIC source_map.cpp)
add_library(strake::source_map ALIAS strake_source_map)
target_link_libraries(strake_source_map PUBLIC strake::sdk PRIVATE strake::yaml)
