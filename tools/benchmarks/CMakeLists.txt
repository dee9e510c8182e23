strake_add_module(rally rally.cpp)
strake_add_module(survey survey.cpp)
target_link_libraries(module_survey PRIVATE strake::geometry)
strake_add_module(crowd crowd.cpp)
target_link_libraries(module_crowd PRIVATE strake::geometry)
set_target_properties(module_rally module_survey module_crowd PROPERTIES
    EXCLUDE_FROM_ALL ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")

add_executable(boost_paths EXCLUDE_FROM_ALL boost_paths.cpp)
target_compile_features(boost_paths PRIVATE cxx_std_20)
add_executable(crowd-driver EXCLUDE_FROM_ALL crowd_driver.cpp)
target_link_libraries(crowd-driver PRIVATE strake::client)
set_target_properties(boost_paths crowd-driver PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
