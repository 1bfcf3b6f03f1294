# Everything but the vendors' functions.
tb_add_library(Simulator
  SOURCES
    Agents.cpp
    Copy.cpp
    Entry.cpp
    Fiber.cpp
    History.cpp
    Intervals.cpp
    Launch.cpp
    Library.cpp
    Memory.cpp
    Scheduler.cpp
    Settings.cpp
    SharedMemory.cpp
    Simulator.cpp
    StoreLog.cpp
    Submission.cpp
  DEPENDS Machine
  LINK ${CMAKE_DL_LIBS})
if(TB_SANITIZE)
  target_compile_options(tbSimulator PUBLIC ${TB_SIMULATOR_SANITIZER_FLAGS})
endif()

# tb_add_simulator(name a.cpp ...) makes `lib/libname.so`, which stands in for
# the runtime whose functions the files define.
function(tb_add_simulator name)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Exports.map)
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PRIVATE tbSimulator)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports}
                      LINKER:--undefined-version LINKER:-z,nodelete)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports}
                        DEFINE_SYMBOL "")
  tb_configure_target(${name})
endfunction()

find_path(HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include)
find_path(HSA_INCLUDE_DIR hsa/hsa_ext_amd.h HINTS ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include)
if(NOT HIP_INCLUDE_DIR OR NOT HSA_INCLUDE_DIR)
  message(NOTICE "No HIP and HSA headers: skipping the simulator, so "
                 "`tbrun --simulate` will not work")
  return()
endif()

tb_add_simulator(tbsim Hip.cpp Hsa.cpp)
target_include_directories(tbsim SYSTEM PUBLIC ${HIP_INCLUDE_DIR}
                           ${HSA_INCLUDE_DIR})
target_compile_definitions(tbsim PUBLIC __HIP_PLATFORM_AMD__)
tb_install_plugin(tbsim)
