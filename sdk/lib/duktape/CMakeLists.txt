# Debian's libduktape has no time limit and unwinds with longjmp, so its packaged source is compiled
# here as C++, from a copy in the build tree.
find_path(DUKTAPE_SOURCE duktape.c PATHS /usr/share/duktape /usr/local/share/duktape REQUIRED)
set(copy "${CMAKE_CURRENT_BINARY_DIR}/duktape")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    options.inc "${DUKTAPE_SOURCE}/duktape.c")

function(duktape_replace old new)
    string(FIND "${text}" "${old}" at)
    if(at EQUAL -1)
        message(FATAL_ERROR "${DUKTAPE_SOURCE} is not duktape 2.7: it lacks '${old}'")
    endif()
    string(REPLACE "${old}" "${new}" text "${text}")
    set(text "${text}" PARENT_SCOPE)
endfunction()

function(duktape_save name)
    file(WRITE "${copy}/${name}.new" "${text}")
    file(COPY_FILE "${copy}/${name}.new" "${copy}/${name}" ONLY_IF_DIFFERENT)
endfunction()

file(READ options.inc options)
file(READ "${DUKTAPE_SOURCE}/duk_config.h" text)
duktape_replace("/* __OVERRIDE_DEFINES__ */" "${options}")
duktape_save(duk_config.h)
configure_file("${DUKTAPE_SOURCE}/duktape.h" "${copy}/duktape.h" COPYONLY)

file(READ "${DUKTAPE_SOURCE}/duktape.c" text)
# A frozen prototype must not keep its heirs from having their own `name` or `constructor`.
set(inherited "\n\t\t\t\tDUK_DD(DUK_DDPRINT(\"found existing inherited plain property, original")
duktape_replace("if (!(desc.flags & DUK_PROPDESC_FLAG_WRITABLE)) {${inherited}" "if (0) {${inherited}")
# A refused write names what it was for.
foreach(what extensible writable)
    string(TOUPPER ${what} upper)
    set(label "fail_not_${what}:\n\tDUK_DDD(DUK_DDDPRINT(\"result: error, not ${what}\"));")
    set(start "${label}\n\tif (throw_flag) {\n\t\t")
    duktape_replace("${start}DUK_ERROR_TYPE(thr, DUK_STR_NOT_${upper});"
        "${start}DUK_ERROR_FMT1(thr, DUK_ERR_TYPE_ERROR, \"%s is not ${what}\", duk_push_string_tval_readable(thr, tv_key));")
endforeach()
# Instructions between two looks at the time. One of them can take a while on a long string.
duktape_replace("DUK_HTHREAD_INTCTR_DEFAULT (256L * 1024L)" "DUK_HTHREAD_INTCTR_DEFAULT 1024L")
duktape_save(duktape.c)

add_library(strake_duktape STATIC engine.cxx heap.cpp library.cpp text.cpp values.cpp)
add_library(strake::duktape ALIAS strake_duktape)
target_link_libraries(strake_duktape PUBLIC strake::sdk)
target_include_directories(strake_duktape SYSTEM PUBLIC
    $<BUILD_INTERFACE:${copy}> $<INSTALL_INTERFACE:include/strake/internal/duktape/engine>)
# The same in every build: -O2 or a sanitizer would make it much slower to compile.
set_source_files_properties(engine.cxx PROPERTIES
    COMPILE_OPTIONS "-w;-O1;$<$<CXX_COMPILER_ID:GNU>:-finline-small-functions>;-fno-semantic-interposition;-g0;-fno-sanitize=all"
    SKIP_UNITY_BUILD_INCLUSION ON)
install(FILES "${copy}/duktape.h" "${copy}/duk_config.h" DESTINATION include/strake/internal/duktape/engine)
