# strake_add_module(NAME sources...) builds NAME.so as the target module_NAME.
function(strake_add_module name)
    set(target module_${name})
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.map")
    add_library(${target} MODULE ${ARGN})
    target_link_libraries(${target} PRIVATE strake::sdk)
    # Hidden visibility alone leaves unique symbols, which keep a library mapped for ever.
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" "LINKER:--build-id")
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        OUTPUT_NAME ${name}
        CXX_VISIBILITY_PRESET hidden
        LINK_DEPENDS "${exports}"
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/strake/modules")
endfunction()
