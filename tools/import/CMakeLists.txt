add_executable(strake-import
    content_files.cpp game.cpp ini.cpp main.cpp output.cpp references.cpp report.cpp scene.cpp
    server_file.cpp tmx_file.cpp traits.cpp yaml_text.cpp values.cpp)
target_compile_definitions(strake-import PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(strake-import PRIVATE strake::geometry)
add_dependencies(programs strake-import)
