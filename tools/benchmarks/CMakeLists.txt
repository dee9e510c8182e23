strake_add_module(rally rally.cpp)
set_target_properties(module_rally PROPERTIES
    EXCLUDE_FROM_ALL ON
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
