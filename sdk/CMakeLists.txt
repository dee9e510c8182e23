add_library(strake_sdk STATIC
    src/arena.cpp src/callable.cpp src/entity.cpp src/failure.cpp src/file_names.cpp
    src/files.cpp src/host.cpp
    src/job.cpp src/json.cpp src/module.cpp src/system.cpp src/task.cpp src/text.cpp src/text_file.cpp
    src/plain_text.cpp src/reach.cpp src/rules.cpp src/scope.cpp src/type_check.cpp src/type_text.cpp
    src/value.cpp)
add_library(strake::sdk ALIAS strake_sdk)
target_include_directories(strake_sdk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(strake_sdk PUBLIC cxx_std_20)

# Code that server and client share: one small static library a folder.
file(GLOB libraries CONFIGURE_DEPENDS lib/*/CMakeLists.txt)
foreach(list IN LISTS libraries)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
