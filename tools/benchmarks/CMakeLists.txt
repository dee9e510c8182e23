strake_add_module(rally rally.cpp)
strake_add_module(survey survey.cpp)
target_link_libraries(module_survey PRIVATE strake::geometry)
strake_add_module(crowd crowd.cpp)
target_link_libraries(module_crowd PRIVATE strake::geometry)
strake_add_module(exchange exchange.cpp)
strake_add_module(stopwatch stopwatch.cpp)
strake_add_module(hoard hoard.cpp)
strake_add_module(towns towns.cpp)
target_link_libraries(module_towns PRIVATE strake::geometry)

add_executable(boost_paths boost_paths.cpp)
target_compile_features(boost_paths PRIVATE cxx_std_20)
add_executable(crowd-driver crowd_driver.cpp)
target_link_libraries(crowd-driver PRIVATE strake::client)
add_executable(walkers walkers.cpp)
target_link_libraries(walkers PRIVATE strake::client)
find_library(LEVELDB_LIBRARY leveldb REQUIRED)
add_executable(leveldb_puts leveldb_puts.cpp)
target_compile_features(leveldb_puts PRIVATE cxx_std_20)
target_link_libraries(leveldb_puts PRIVATE "${LEVELDB_LIBRARY}")

# All of the above is built only by the target `benchmarks`, into a folder of that name.
get_directory_property(benchmark_targets BUILDSYSTEM_TARGETS)
set_target_properties(${benchmark_targets} PROPERTIES
    EXCLUDE_FROM_ALL ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
add_custom_target(benchmarks)
add_dependencies(benchmarks ${benchmark_targets})
