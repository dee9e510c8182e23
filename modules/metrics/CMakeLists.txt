strake_add_module(metrics exposition.cpp health.cpp http.cpp metrics.cpp)
target_link_libraries(module_metrics PRIVATE strake::wire Threads::Threads)
