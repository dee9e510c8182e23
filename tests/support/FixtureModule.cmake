# strake_add_fixture_module(TARGET FILE_NAME sources...) builds FILE_NAME.so as module_TARGET, into
# the current build folder, where no server finds it by name.
function(strake_add_fixture_module target file_name)
    strake_add_module(${target} ${ARGN})
    set_target_properties(module_${target} PROPERTIES
        OUTPUT_NAME ${file_name}
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
