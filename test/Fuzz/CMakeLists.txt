tb_add_program(tb-fuzz SOURCES DryRun.cpp Fuzz.cpp Readers.cpp
  DEPENDS Driver Load Report)
if(TB_SANITIZE STREQUAL "address")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} --print-runtime-dir
    OUTPUT_VARIABLE runtimes OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(TB_LIBFUZZER REQUIRED HINTS ${runtimes} ${runtimes}/../linux
    NAMES clang_rt.fuzzer_no_main clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR})
  target_link_libraries(tb-fuzz PRIVATE ${TB_LIBFUZZER})
  target_compile_definitions(tb-fuzz PRIVATE TB_HAS_LIBFUZZER)
endif()
