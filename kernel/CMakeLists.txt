find_package(Boost 1.74 REQUIRED)
find_package(absl REQUIRED)

add_library(strake_kernel STATIC
    bindings.cpp builtins.cpp commit.cpp config.cpp core.cpp cover.cpp crash.cpp
    data_folder.cpp host_api.cpp image.cpp job.cpp job_api.cpp journal.cpp loader.cpp
    loader_swap.cpp loader_tending.cpp module_file.cpp parking.cpp registry.cpp rehearsal.cpp requests.cpp
    resources.cpp scheduler.cpp server.cpp setup.cpp staging.cpp steps.cpp stopwatch.cpp symbols.cpp task_run.cpp tasks.cpp
    transaction.cpp transaction_calls.cpp transaction_effects.cpp transaction_entities.cpp
    transaction_rows.cpp transaction_values.cpp undo_log.cpp watchdog.cpp
    checkpointer.cpp load_monitor.cpp timers.cpp
    drift.cpp loader_listing.cpp notifier.cpp
    admin/arguments.cpp admin/audit.cpp admin/backlogs.cpp admin/console.cpp admin/endpoint.cpp admin/followers.cpp
    admin/keys.cpp admin/lock_loads.cpp admin/module_operations.cpp admin/operations.cpp
    admin/reports.cpp
    log/last_words.cpp log/line_writer.cpp log/log.cpp log/stream.cpp)
target_compile_definitions(strake_kernel PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(strake_kernel
    PUBLIC strake::sdk strake::yaml Threads::Threads
    PRIVATE strake::msgpack $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:absl::btree> PkgConfig::sodium
            PkgConfig::zmq ${CMAKE_DL_LIBS})

add_executable(strake main.cpp)
target_compile_definitions(strake PRIVATE STRAKE_VERSION="${PROJECT_VERSION}")
# Optimising the command-line parser would cost more build time than any other file.
target_compile_options(strake PRIVATE -O0)
target_link_libraries(strake PRIVATE strake_kernel)
add_dependencies(server strake)

add_library(strake_embedded STATIC embedded.cpp)
add_library(strake::embedded ALIAS strake_embedded)
target_include_directories(strake_embedded PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(strake_embedded PUBLIC STRAKE_PROGRAM="$<TARGET_FILE:$<TARGET_NAME:strake>>")
target_link_libraries(strake_embedded PUBLIC strake::sdk PRIVATE strake_kernel)
