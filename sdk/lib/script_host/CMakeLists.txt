add_library(strake_script_host STATIC
    declared_type.cpp errors.cpp natives.cpp requiring.cpp sources.cpp)
add_library(strake::script_host ALIAS strake_script_host)
target_link_libraries(strake_script_host PUBLIC strake::duktape strake::source_map)
