cmake_minimum_required(VERSION 3.25)
project(Juggler CXX)
find_package(Strake REQUIRED)
strake_add_module(juggler juggler.cpp)
