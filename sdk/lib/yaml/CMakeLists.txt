find_package(yaml-cpp REQUIRED)

add_library(strake_yaml STATIC document.cpp mistakes.cpp node.cpp parser.cpp source.cpp)
add_library(strake::yaml ALIAS strake_yaml)
target_link_libraries(strake_yaml PUBLIC strake::sdk PRIVATE yaml-cpp)
