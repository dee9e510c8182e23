add_executable(strake-test main.cpp runner.cpp scene.cpp)
target_compile_definitions(strake-test PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(strake-test PRIVATE strake::testing strake::duktape strake::source_map)
# Optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
