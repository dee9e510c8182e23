add_library(strake_token STATIC token.cpp)
add_library(strake::token ALIAS strake_token)
target_link_libraries(strake_token PUBLIC strake::sdk PRIVATE PkgConfig::sodium)
