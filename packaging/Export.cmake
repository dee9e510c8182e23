# Writes StrakeTargets.cmake. CMake's own export would name our dependencies' targets, and so make
# every outside build find their development packages. This one names their shared libraries.

# Appends to the list `found` what linking `item` takes: strake::NAME, or -l:SONAME.
function(strake_resolve_link item)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(item MATCHES "^strake(::|_)(.*)")
        list(APPEND found strake::${CMAKE_MATCH_2})
    elseif(item STREQUAL "Threads::Threads" OR item IN_LIST CMAKE_DL_LIBS)
        list(APPEND found ${item})
    elseif(TARGET "${item}" AND NOT item IN_LIST seen)
        list(APPEND seen ${item})
        get_target_property(type ${item} TYPE)
        get_target_property(needs ${item} INTERFACE_LINK_LIBRARIES)
        if(NOT type STREQUAL "INTERFACE_LIBRARY")
            get_target_property(file ${item} LOCATION)
            list(PREPEND needs "${file}")
        endif()
        foreach(need IN LISTS needs)
            strake_resolve_link("${need}")
        endforeach()
    elseif(item MATCHES "^/.*\\.so[.0-9]*$")
        execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${item}" OUTPUT_VARIABLE headers ERROR_QUIET)
        if(headers MATCHES "SONAME +([^\n]+)")
            list(APPEND found "-l:${CMAKE_MATCH_1}")
        endif()
    elseif(item MATCHES "^/.*\\.a$")
        list(APPEND found "${item}")
    endif()
    return(PROPAGATE found seen)
endfunction()

# Sets `includes` to the folders of a library's headers, on the `side` BUILD or INSTALL.
function(strake_resolve_includes name side)
    get_target_property(includes strake_${name} INTERFACE_INCLUDE_DIRECTORIES)
    set(pattern "^\\$<${side}_INTERFACE:(.*)>$")
    list(FILTER includes INCLUDE REGEX "${pattern}")
    list(TRANSFORM includes REPLACE "${pattern}" "\\1")
    if(side STREQUAL "INSTALL")
        list(APPEND includes include)
        list(TRANSFORM includes PREPEND "\${Strake_PREFIX}/")
    endif()
    return(PROPAGATE includes)
endfunction()

# strake_export(FILE SIDE ARCHIVE NAME...), where ARCHIVE is each one's path, with % for NAME.
function(strake_export file side archive)
    set(text "")
    foreach(name IN LISTS ARGN)
        get_target_property(links strake_${name} INTERFACE_LINK_LIBRARIES)
        set(found "")
        set(seen "")
        foreach(item IN LISTS links)
            strake_resolve_link("${item}")
        endforeach()
        list(REMOVE_DUPLICATES found)
        strake_resolve_includes(${name} ${side})
        string(REPLACE "%" ${name} location "${archive}")
        string(APPEND text
            "add_library(strake::${name} STATIC IMPORTED GLOBAL)\n"
            "set_target_properties(strake::${name} PROPERTIES\n"
            "    IMPORTED_LOCATION \"${location}\"\n"
            "    INTERFACE_INCLUDE_DIRECTORIES \"${includes}\"\n"
            "    INTERFACE_LINK_LIBRARIES \"${found}\")\n")
    endforeach()
    file(GENERATE OUTPUT "${file}" CONTENT "${text}")
endfunction()
