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
    # Outside the tree. A build with no type is for development: quick to compile, and fit for gdb.
    if(TARGET strake_modules)
        add_dependencies(strake_modules ${target})
        target_compile_options(${target} PRIVATE $<$<CONFIG:>:-g>)
    endif()
endfunction()
