# All but the command line, so that it can be fuzzed.
add_library(import_core STATIC
    content_files.cpp conversion.cpp game.cpp ini.cpp output.cpp references.cpp report.cpp scene.cpp
    server_file.cpp tmx_file.cpp traits.cpp yaml_text.cpp values.cpp)
target_include_directories(import_core INTERFACE .)
target_link_libraries(import_core PUBLIC strake::geometry)
set_target_properties(import_core PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_executable(strake-import main.cpp)
target_compile_definitions(strake-import PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(strake-import PRIVATE import_core)
add_dependencies(programs strake-import)
