strake_add_module(scripting
    collections.cpp declaring.cpp engine.cpp entities.cpp failures.cpp loans.cpp
    operations.cpp requiring.cpp schema.cpp scripting.cpp world.cpp)
target_link_libraries(module_scripting PRIVATE strake::script_host)
