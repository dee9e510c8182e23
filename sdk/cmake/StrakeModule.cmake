# In a unity build, a file that watch.sh has seen being saved is compiled apart from its batch.
function(_strake_compile_edited_files_alone)
    set(list "${CMAKE_BINARY_DIR}/edited.txt")
    if(NOT EXISTS "${list}")
        file(TOUCH "${list}")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(STRINGS "${list}" edited ENCODING UTF-8)
    list(TRANSFORM edited PREPEND "${CMAKE_SOURCE_DIR}/")
    set_property(SOURCE ${edited} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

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
    if(CMAKE_UNITY_BUILD)
        _strake_compile_edited_files_alone()
    endif()
    # Outside the tree. A build with no type is for development: quick to compile, and fit for gdb.
    if(TARGET strake_modules)
        add_dependencies(strake_modules ${target})
        target_compile_options(${target} PRIVATE $<$<CONFIG:>:-g>)
        # The headers of maps and critters use it.
        target_link_libraries(${target} PRIVATE strake::geometry)
        # The linker says what is missing and who wants it; the server would give one mangled name.
        # A sanitizer's own symbols come from the program.
        if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize")
            target_link_options(${target} PRIVATE "LINKER:--no-undefined")
        endif()
    endif()
endfunction()
