include(../support/FixtureModule.cmake)

set(fixtures module_bank)
strake_add_fixture_module(bank bank modules/bank.cpp)

function(add_probe file name version)
    strake_add_fixture_module(kernel_${file} ${file} modules/probe.cpp)
    target_compile_definitions(module_kernel_${file} PRIVATE
        PROBE_NAME=${name} PROBE_VERSION=${version})
    target_compile_options(module_kernel_${file} PRIVATE -O0)
    set(fixtures ${fixtures} module_kernel_${file} PARENT_SCOPE)
endfunction()
add_probe(probe probe 1)
add_probe(probe_2 probe 2)
add_probe(other other 1)

foreach(flaw other_abi no_entry undefined_symbol crashing_initialiser exiting_initialiser
             hanging_initialiser)
    string(TOUPPER ${flaw} definition)
    strake_add_fixture_module(kernel_${flaw} ${flaw} modules/broken.c)
    target_compile_definitions(module_kernel_${flaw} PRIVATE ${definition})
    list(APPEND fixtures module_kernel_${flaw})
endforeach()

strake_add_test(kernel
    SOURCES abi_test.cpp declaration_test.cpp generic_test.cpp kernel_world.cpp life_test.cpp load_test.cpp scheduler_test.cpp simulation_test.cpp stopwatch_test.cpp swap_test.cpp
            transaction_test.cpp watchdog_test.cpp
            access_test.cpp admin_client.cpp desk.cpp expiry_test.cpp operations_test.cpp service_test.cpp
    LIBRARIES strake::testing strake_kernel test_processes strake::msgpack PkgConfig::zmq
    NEEDS ${fixtures} module_content module_persistence strakectl)
target_include_directories(test_kernel PRIVATE "${PROJECT_SOURCE_DIR}")
