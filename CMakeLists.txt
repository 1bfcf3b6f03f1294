cmake_minimum_required(VERSION 3.25)
project(tbc VERSION 0.1.0 LANGUAGES C CXX)

option(TB_WERROR "Treat compiler warnings as errors" OFF)
option(TB_TESTS "Build the tests and the benchmark" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(CompilerSettings)
include(Install)
include(Targets)

# The programs look for it beside their own folder.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share ${PROJECT_BINARY_DIR}/share SYMBOLIC)

add_subdirectory(utils/TableGen)
add_subdirectory(grammar)
add_subdirectory(lib)
add_subdirectory(utils/Help)
add_subdirectory(utils/Manual)
add_subdirectory(tools)
if(TB_TESTS)
  add_subdirectory(bench)
  add_subdirectory(test)
endif()

include(Package)
