# CPack runs this on the staged tree, to add what Debian expects and a prefix has no use for.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(documents "${root}/usr/share/doc/${CPACK_PACKAGE_NAME}")

# These libraries are compiled in, so their notices must come along. Boost's licence, which msgpack
# has too, asks for none with compiled code.
file(READ "${documents}/LICENSE" copyright)
foreach(package cppzmq-dev duktape-dev libabsl-dev libcli11-dev nlohmann-json3-dev)
    set(notice_file "/usr/share/doc/${package}/copyright")
    if(NOT EXISTS "${notice_file}")
        message(WARNING "${notice_file} is missing, so do not pass this package on.")
        continue()
    endif()
    file(READ "${notice_file}" notice)
    string(APPEND copyright "\n\nCompiled in from Debian's ${package}:\n\n${notice}")
endforeach()
file(WRITE "${documents}/copyright" "${copyright}")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${documents}/changelog" "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source, whose history has the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
execute_process(COMMAND gzip -9n "${documents}/changelog" COMMAND_ERROR_IS_FATAL ANY)

if(CPACK_PACKAGE_NAME STREQUAL "strake-client")
    return()
endif()
# It has a package of its own, so that a server needs no SDL.
file(REMOVE "${root}/usr/bin/strake-client")

# The service, which is neither enabled nor started.
set(shared "${root}/usr/share/strake")
function(place from to)
    cmake_path(GET to PARENT_PATH folder)
    file(MAKE_DIRECTORY "${root}/${folder}")
    file(COPY_FILE "${shared}/${from}" "${root}/${to}")
endfunction()
place(systemd/strake.service lib/systemd/system/strake.service)
place(systemd/strake.sysusers usr/lib/sysusers.d/strake.conf)
place(systemd/strake.tmpfiles usr/lib/tmpfiles.d/strake.conf)
place(config/production.yaml etc/strake/server.yaml)
file(REMOVE_RECURSE "${shared}/systemd")
file(CREATE_LINK /usr/share/strake/config/demo "${root}/etc/strake/demo" SYMBOLIC)
