# The files that pip adds to the Python package: the headers, and the library that makes values.
cmake_minimum_required(VERSION 3.21)
project(warpmod_python LANGUAGES CXX)

add_library(values MODULE values.cpp)
target_include_directories(values PRIVATE ../include)
target_compile_features(values PRIVATE cxx_std_17)
# _library.py loads it by this name on every platform.
set_target_properties(values PROPERTIES PREFIX lib SUFFIX .so WINDOWS_EXPORT_ALL_SYMBOLS ON)

install(TARGETS values DESTINATION warpmod)

# The headers' folder is named by a digest of them, because CuPy keys its kernel cache by that path.
set(include ${PROJECT_SOURCE_DIR}/../include)
file(GLOB_RECURSE headers RELATIVE ${include} ${include}/*)
set(digest "")
foreach(header IN LISTS headers)
  file(SHA256 ${include}/${header} contents)
  string(SHA256 digest "${digest} ${header} ${contents}")
endforeach()
string(SUBSTRING ${digest} 0 16 digest)
file(WRITE ${PROJECT_BINARY_DIR}/digest.txt ${digest})
install(FILES ${PROJECT_BINARY_DIR}/digest.txt DESTINATION warpmod/include)
install(DIRECTORY ${include}/ DESTINATION warpmod/include/${digest})
