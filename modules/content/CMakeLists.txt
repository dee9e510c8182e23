strake_add_module(content content.cpp schema.cpp sources.cpp typed_reader.cpp)
target_link_libraries(module_content PRIVATE strake::yaml)
