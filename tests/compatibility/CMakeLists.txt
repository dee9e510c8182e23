# What was promised is the same under a sanitizer, and other tests show it this code.
if(STRAKE_SANITIZE)
    return()
endif()

add_executable(wire_samples wire_samples.cpp)
target_link_libraries(wire_samples PRIVATE strake::client strake::release)
target_compile_options(wire_samples PRIVATE -O0)
set_target_properties(wire_samples PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

# What tools/record builds.
add_custom_target(recorded)
add_dependencies(recorded programs wire_samples)

function(add_compatibility_test name)
    add_test(NAME Compatibility.${name} COMMAND ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(Compatibility.${name} PROPERTIES TIMEOUT 300 LABELS compatibility)
endfunction()

add_compatibility_test(comparer /usr/bin/python3 -B comparer_test.py)
# By record, so that one whose surface has gone fails.
file(GLOB records CONFIGURE_DEPENDS records/*.txt)
foreach(record IN LISTS records)
    cmake_path(GET record STEM name)
    add_compatibility_test(${name} /usr/bin/python3 -B check.py --build "${PROJECT_BINARY_DIR}" ${name})
endforeach()

# Each release's project is built as its authors would, with this build for the prefix.
file(GLOB releases RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/frozen" CONFIGURE_DEPENDS frozen/*/project)
foreach(project IN LISTS releases)
    cmake_path(GET project PARENT_PATH release)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${release}")
    add_custom_target(frozen_${release} ALL VERBATIM
        COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_SOURCE_DIR}/frozen/${project}" -B "${folder}"
                -G "${CMAKE_GENERATOR}" --log-level=WARNING "-DCMAKE_PREFIX_PATH=${PROJECT_BINARY_DIR}"
                "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
                "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
        COMMAND "${CMAKE_COMMAND}" --build "${folder}" --parallel 1
        COMMENT "Building what users wrote for ${release}, which no change may break")
    add_dependencies(frozen_${release} programs)
    add_compatibility_test(project_${release}
        "${CMAKE_CTEST_COMMAND}" --test-dir "${folder}" --output-on-failure --no-tests=error)
endforeach()
