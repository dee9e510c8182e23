# Builds against an installed Strake: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(Solo CXX)

find_package(Strake REQUIRED)
add_executable(solo solo.cpp)
target_link_libraries(solo PRIVATE strake::client strake::embedded)
