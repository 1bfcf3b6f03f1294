# Flags, output folders and the precompiled header that all targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(TB_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)

# Without a build type: optimised, with assertions. The measured loops are in
# the emitted kernels, so assertions cost a benchmark nothing.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

# The reference interpreter must round as the kernels do: no fused multiply-add.
add_compile_options(-ffp-contract=off -fPIC -ffunction-sections -fdata-sections
                    -Wall -Wextra -Wno-missing-field-initializers)
if(TB_WERROR)
  add_compile_options(-Werror)
endif()
add_link_options(LINKER:--gc-sections LINKER:--as-needed)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_link_options(-fuse-ld=lld)
endif()

include(Sanitizers)

include_directories(${PROJECT_SOURCE_DIR}/lib)
include_directories(SYSTEM ${TB_GENERATED_DIR} ${LLVM_INCLUDE_DIRS})

# Parsing these headers is most of the cost of compiling a typical file.
file(CONFIGURE OUTPUT ${TB_GENERATED_DIR}/Precompiled.cpp CONTENT "")
add_library(tbPrecompiled OBJECT ${TB_GENERATED_DIR}/Precompiled.cpp)
target_precompile_headers(tbPrecompiled PRIVATE
  <algorithm> <atomic> <chrono> <functional> <map> <memory> <mutex> <optional>
  <set> <string> <variant> <vector>
  <llvm/ADT/ArrayRef.h> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SmallVector.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/raw_ostream.h>)
