strake_add_module(rally rally.cpp)
strake_add_module(survey survey.cpp)
target_link_libraries(module_survey PRIVATE strake::geometry)
strake_add_module(crowd crowd.cpp)
target_link_libraries(module_crowd PRIVATE strake::geometry)
strake_add_module(exchange exchange.cpp)
set_target_properties(module_exchange module_rally module_survey module_crowd PROPERTIES
    EXCLUDE_FROM_ALL ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")

add_executable(boost_paths EXCLUDE_FROM_ALL boost_paths.cpp)
target_compile_features(boost_paths PRIVATE cxx_std_20)
add_executable(crowd-driver EXCLUDE_FROM_ALL crowd_driver.cpp)
target_link_libraries(crowd-driver PRIVATE strake::client)
find_library(LEVELDB_LIBRARY leveldb REQUIRED)
add_executable(leveldb_puts EXCLUDE_FROM_ALL leveldb_puts.cpp)
target_compile_features(leveldb_puts PRIVATE cxx_std_20)
target_link_libraries(leveldb_puts PRIVATE "${LEVELDB_LIBRARY}")
set_target_properties(leveldb_puts boost_paths crowd-driver PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
