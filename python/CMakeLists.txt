# The files that pip adds to the Python package: the headers, and the library that makes values.
cmake_minimum_required(VERSION 3.21)
project(warpmod_python LANGUAGES CXX)

add_library(values MODULE values.cpp)
target_include_directories(values PRIVATE ../include)
target_compile_features(values PRIVATE cxx_std_17)
# _library.py loads it by this name on every platform.
set_target_properties(values PROPERTIES PREFIX lib SUFFIX .so WINDOWS_EXPORT_ALL_SYMBOLS ON)

install(TARGETS values DESTINATION warpmod)
install(DIRECTORY ../include DESTINATION warpmod)
