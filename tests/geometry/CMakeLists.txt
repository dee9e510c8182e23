strake_add_test(geometry
    SOURCES cell_test.cpp ground_test.cpp optimal_test.cpp route_test.cpp
        scene.cpp trace_test.cpp
    LIBRARIES strake::geometry)

# An optimised build answers every published query, and a slower one a sample.
set(query_stride 37)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]" AND NOT STRAKE_SANITIZE)
    set(query_stride 1)
endif()
target_compile_definitions(test_geometry PRIVATE QUERY_STRIDE=${query_stride})
