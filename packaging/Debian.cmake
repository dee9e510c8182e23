# CPack runs this on the staged tree, to add what Debian expects and a prefix has no use for.
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(documents "${root}/usr/share/doc/strake")

file(COPY_FILE "${documents}/LICENSE" "${documents}/copyright")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${documents}/changelog" "strake (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source, whose history has the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
execute_process(COMMAND gzip -9n "${documents}/changelog" COMMAND_ERROR_IS_FATAL ANY)
