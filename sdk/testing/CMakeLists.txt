# It lies apart from the real one, where no server finds it by name.
strake_add_module(stand_in stand_in.cpp)
set_target_properties(module_stand_in PROPERTIES
    OUTPUT_NAME networking LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/strake/testing")

# The one thing outside kernel/ that links the kernel.
add_library(strake_testing STATIC network.cpp player.cpp testing.cpp)
add_library(strake::testing ALIAS strake_testing)
target_include_directories(strake_testing
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(strake_testing PUBLIC strake::client PRIVATE strake_kernel)
add_dependencies(strake_testing strake module_stand_in)

# StrakeConfig.cmake gives outside builds their own.
add_library(strake_testing_places STATIC places.cpp)
target_compile_definitions(strake_testing_places PRIVATE
    STRAKE_TESTING_PROGRAM="$<TARGET_FILE:strake>"
    STRAKE_TESTING_MODULES="${PROJECT_BINARY_DIR}/lib/strake/modules")
target_link_libraries(strake_testing PRIVATE $<BUILD_INTERFACE:strake_testing_places>)
