include(../support/FixtureModule.cmake)

strake_add_fixture_module(e2e_crashing crashing crashing.cpp)

# The real `ai`, edited as a developer would: a condition is reversed.
foreach(name ai strolling)
    set(source "${PROJECT_SOURCE_DIR}/modules/ai/${name}.cpp")
    add_custom_command(OUTPUT edited_${name}.cpp
        COMMAND "${CMAKE_COMMAND}" -E copy "${source}" edited_${name}.cpp
        COMMAND sed -i "s/ == Behaviour::none/ != Behaviour::none/" edited_${name}.cpp
        DEPENDS "${source}"
        VERBATIM)
endforeach()
strake_add_fixture_module(e2e_edited_ai edited_ai edited_ai.cpp edited_strolling.cpp)
# The files that were not edited are not compiled again.
target_sources(module_e2e_edited_ai PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:module_ai>,EXCLUDE,/(ai|strolling)[.]cpp>")
target_include_directories(module_e2e_edited_ai PRIVATE "${PROJECT_SOURCE_DIR}/modules/ai")
target_link_libraries(module_e2e_edited_ai PRIVATE strake::geometry)

strake_add_test(e2e
    SOURCES bad_input_test.cpp churn_test.cpp game.cpp killed_test.cpp live_test.cpp play_test.cpp
    LIBRARIES strake::client strake::msgpack strake::testing strake_ctl test_processes PkgConfig::zmq
    NEEDS server module_e2e_crashing module_e2e_edited_ai)
if(NOT STRAKE_SANITIZE)
    target_sources(test_e2e PRIVATE memory_test.cpp)
endif()
string(LENGTH "${STRAKE_SANITIZE}" sanitized)
target_compile_definitions(test_e2e PRIVATE BOT_COUNT=$<IF:$<BOOL:${sanitized}>,30,200>
    CHURNING_BOT_COUNT=$<IF:$<BOOL:${sanitized}>,30,500> SWAP_COUNT=$<IF:$<BOOL:${sanitized}>,22,100>)
