# The one thing outside kernel/ that links the kernel.
add_library(strake_testing STATIC EXCLUDE_FROM_ALL testing.cpp)
add_library(strake::testing ALIAS strake_testing)
target_include_directories(strake_testing PUBLIC include PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(strake_testing PRIVATE STRAKE_PROGRAM="$<TARGET_FILE:strake>")
target_link_libraries(strake_testing PUBLIC strake::sdk PRIVATE strake_kernel)
add_dependencies(strake_testing strake)
