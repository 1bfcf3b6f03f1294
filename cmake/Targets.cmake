# How a folder declares its library, program, unit tests and tables.

function(tb_configure_target target)
  target_precompile_headers(${target} REUSE_FROM tbPrecompiled)
  add_dependencies(${target} tb-tables)
endfunction()

# tb_add_library(Name SOURCES a.cpp DEPENDS Basic LINK hwloc) makes `tbName`.
# DEPENDS names our own libraries; LINK names what only this one may see.
function(tb_add_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPENDS;LINK" ${ARGN})
  list(TRANSFORM ARG_DEPENDS PREPEND tb)
  add_library(tb${name} STATIC ${ARG_SOURCES})
  target_link_libraries(tb${name} PUBLIC ${ARG_DEPENDS} LLVMSupport
                                  PRIVATE ${ARG_LINK})
  tb_configure_target(tb${name})
endfunction()

# tb_add_program(name SOURCES main.cpp DEPENDS Driver) makes `bin/name`. Those
# under tools/ are installed.
function(tb_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPENDS;LINK" ${ARGN})
  list(TRANSFORM ARG_DEPENDS PREPEND tb)
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_DEPENDS} LLVMSupport ${ARG_LINK})
  target_compile_definitions(${name} PRIVATE TB_VERSION="${PROJECT_VERSION}")
  tb_configure_target(${name})
  set(tools ${PROJECT_SOURCE_DIR}/tools)
  cmake_path(IS_PREFIX tools ${CMAKE_CURRENT_SOURCE_DIR} is_for_users)
  if(is_for_users)
    tb_install_program(${name})
  endif()
endfunction()

# tb_add_unit_test(Name SOURCES ... DEPENDS ...) makes `unit/NameTests`, a
# GoogleTest program that lit finds and runs.
function(tb_add_unit_test name)
  tb_add_program(${name}Tests ${ARGN})
  target_link_libraries(${name}Tests PRIVATE GTest::gmock GTest::gtest_main)
  target_compile_options(${name}Tests PRIVATE -O0)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit
    DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

# tb_add_plugin(name a.cpp Library) makes `lib/libname.so`, which tbrun loads
# when it needs that library.
function(tb_add_plugin name source library)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE ${library})
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  tb_install_plugin(${name})
endfunction()

# Sets `result` to what links `archives` into a program, which then needs no such
# library where it runs, and `library` into libtbc.so: the code in Debian's
# archives is not position-independent.
function(tb_static_in_programs result archives library)
  set(shared "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>")
  list(TRANSFORM archives REPLACE ".+" "$<$<NOT:${shared}>:\\0>")
  set(${result} ${archives} "$<${shared}:${library}>" PARENT_SCOPE)
endfunction()

add_custom_target(tb-tables)

# tb_tablegen(Kinds.td MemoryKinds.inc --gen-rows --class=MemoryKind) makes the
# file that `#include "Folder/MemoryKinds.inc"` finds.
function(tb_tablegen table output)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/lib ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${TB_GENERATED_DIR}/${folder}/${output})
  file(MAKE_DIRECTORY ${TB_GENERATED_DIR}/${folder})
  add_custom_command(OUTPUT ${path} DEPFILE ${path}.d
    COMMAND tb-tblgen ${ARGN} --write-if-changed -I ${PROJECT_SOURCE_DIR}/lib
            ${CMAKE_CURRENT_SOURCE_DIR}/${table} -o ${path} -d ${path}.d
    DEPENDS tb-tblgen ${table} COMMENT "Generating ${folder}/${output}")
  string(MAKE_C_IDENTIFIER "table_${folder}_${output}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(tb-tables ${target})
endfunction()
