cmake_minimum_required(VERSION 3.21)
project(warpmod VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Exact word-size division and modular arithmetic for GPUs")
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The headers. They need no CUDA on the host.
add_library(warpmod INTERFACE)
add_library(warpmod::warpmod ALIAS warpmod)
target_include_directories(warpmod INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A user's project may have enabled only one of the two languages.
target_compile_features(warpmod INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>
                                          $<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_17>)

# The C library. In a parent project it is built only if something links it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/*.cpp)
add_library(warpmod_c STATIC ${sources})
add_library(warpmod::c ALIAS warpmod_c)
target_link_libraries(warpmod_c PUBLIC warpmod)
target_include_directories(warpmod_c PRIVATE csrc)
target_compile_options(warpmod_c PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O3>)
set_target_properties(warpmod_c PROPERTIES EXPORT_NAME c OUTPUT_NAME warpmod POSITION_INDEPENDENT_CODE ON)

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(warpmod_c PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warpmod)
install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS warpmod warpmod_c EXPORT warpmod)
install(EXPORT warpmod NAMESPACE warpmod:: FILE warpmod-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(warpmod-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/warpmod-config-version.cmake DESTINATION ${package_folder})
