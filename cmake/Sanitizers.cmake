# -DTB_SANITIZE=address builds with ASan, UBSan and libFuzzer's coverage, and
# -DTB_SANITIZE=thread with TSan. utils/sanitize does both.

set(TB_SANITIZE "" CACHE STRING "The sanitizers: address, thread or nothing")
if(TB_SANITIZE STREQUAL "address")
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link
                 -fno-sanitize-recover=all -fno-sanitize-coverage=stack-depth)
  # The simulator abandons the stacks of lanes, guard zones and all. It is called
  # without the vendor's headers, by types that are equal only in the ABI.
  set(TB_SIMULATOR_SANITIZER_FLAGS "SHELL:-mllvm -asan-stack=0"
                                   -fno-sanitize=function)
elseif(TB_SANITIZE STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
  # It stands for the vendor's runtime, whose inside TSan does not see either.
  set(TB_SIMULATOR_SANITIZER_FLAGS "SHELL:-mllvm -tsan-instrument-memory-accesses=0"
                                   "SHELL:-mllvm -tsan-instrument-func-entry-exit=0")
elseif(TB_SANITIZE)
  message(FATAL_ERROR "TB_SANITIZE must be address or thread, not ${TB_SANITIZE}")
else()
  return()
endif()

add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
add_compile_definitions(TB_IS_SANITIZED _GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})
