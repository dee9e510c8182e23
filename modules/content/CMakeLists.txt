strake_add_module(content
    content.cpp custom.cpp editing.cpp game_schema.cpp inheritance.cpp packs.cpp
    problems.cpp prototypes.cpp schema.cpp sources.cpp texts.cpp typed_reader.cpp)
target_link_libraries(module_content PRIVATE strake::yaml)
