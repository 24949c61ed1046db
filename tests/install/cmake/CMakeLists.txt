# A user's project. WAY is package, fetch or subdirectory, and FROM is where warpmod is.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CUDA)

if(WAY STREQUAL package)
  enable_language(C CXX) # For the C library. The other ways make do with CUDA alone.
  find_package(warpmod 0.3 REQUIRED PATHS ${FROM})
elseif(WAY STREQUAL fetch)
  include(FetchContent)
  FetchContent_Declare(warpmod GIT_REPOSITORY ${FROM} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(warpmod)
else()
  add_subdirectory(${FROM} warpmod)
endif()

add_executable(from_cuda main.cu second.cu)
target_link_libraries(from_cuda warpmod::warpmod)
if(WAY STREQUAL package)
  add_executable(from_c EXCLUDE_FROM_ALL main.c)
  target_link_libraries(from_c warpmod::c)
  set_target_properties(from_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endif()
