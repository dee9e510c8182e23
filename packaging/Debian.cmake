# CPack runs this on the staged tree, to add what Debian expects and a prefix has no use for.
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(documents "${root}/usr/share/doc/strake")

file(COPY_FILE "${documents}/LICENSE" "${documents}/copyright")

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

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${documents}/changelog" "strake (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source, whose history has the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
execute_process(COMMAND gzip -9n "${documents}/changelog" COMMAND_ERROR_IS_FATAL ANY)
