find_package(Boost 1.74 REQUIRED)
find_package(absl REQUIRED)

add_library(strake_kernel STATIC
    # Entities, locks and transactions.
    registry.cpp symbols.cpp cover.cpp parking.cpp undo_log.cpp commit.cpp job_api.cpp
    transaction.cpp transaction_calls.cpp transaction_effects.cpp transaction_entities.cpp
    transaction_rows.cpp transaction_values.cpp rehearsal.cpp
    # Scheduling.
    job.cpp scheduler.cpp timers.cpp stopwatch.cpp tasks.cpp task_run.cpp requests.cpp
    load_monitor.cpp watchdog.cpp
    # The journal.
    journal.cpp checkpointer.cpp resources.cpp
    # The module boundary, and swapping.
    bindings.cpp bindings_changes.cpp signature.cpp setup.cpp host_api.cpp image.cpp builtins.cpp
    loader.cpp loader_listing.cpp loader_swap.cpp loader_tending.cpp staging.cpp steps.cpp
    module_file.cpp drift.cpp stamps.cpp
    # The process.
    core.cpp server.cpp config.cpp data_folder.cpp crash.cpp notifier.cpp
    admin/arguments.cpp admin/audit.cpp admin/backlogs.cpp admin/console.cpp admin/endpoint.cpp
    admin/followers.cpp admin/keys.cpp admin/lock_loads.cpp admin/module_operations.cpp
    admin/operations.cpp admin/reports.cpp
    log/last_words.cpp log/line_writer.cpp log/log.cpp log/stream.cpp)
target_compile_definitions(strake_kernel PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(strake_kernel
    PUBLIC strake::sdk strake::yaml Threads::Threads
    PRIVATE strake::msgpack $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:absl::btree> PkgConfig::sodium
            PkgConfig::zmq ${CMAKE_DL_LIBS})

add_executable(strake main.cpp stop_signals.cpp)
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
