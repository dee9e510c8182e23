add_library(strake_noise STATIC noise.cpp)
add_library(strake::noise ALIAS strake_noise)
target_link_libraries(strake_noise PUBLIC strake::sdk PRIVATE PkgConfig::sodium)
