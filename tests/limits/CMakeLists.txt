strake_add_test(limits
    SOURCES cases_test.cpp memory_cap_test.cpp page_test.cpp sizes_test.cpp
            ../kernel/kernel_world.cpp
    LIBRARIES strake::testing strake_kernel strake::msgpack strake::release test_processes
              PkgConfig::zmq
    NEEDS server strakectl strake-import strake-test module_kernel_hanging_initialiser)
target_include_directories(test_limits PRIVATE "${PROJECT_SOURCE_DIR}")
