add_library(yard STATIC yard.cpp)
target_link_libraries(yard PUBLIC strake::testing strake::geometry GTest::gtest)
target_compile_options(yard PRIVATE -O0)

strake_add_test(maps SOURCES maps_test.cpp
    LIBRARIES yard strake::yaml strake::geometry
    NEEDS module_content module_maps module_critters module_items module_persistence)
