strake_add_test(overload SOURCES overload_test.cpp
    LIBRARIES test_online test_processes strake_kernel
    NEEDS module_ai strake-bot)
target_include_directories(test_overload PRIVATE "${PROJECT_SOURCE_DIR}")
