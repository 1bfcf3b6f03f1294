tb_add_library(Runtime
  SOURCES
    Circumstances.cpp
    Plugin.cpp
    Results.cpp
    Rows.cpp
    RunOptions.cpp
    Runner.cpp
    Traits.cpp
    Wording.cpp
  DEPENDS Predict Reference
  LINK LLVMTargetParser Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(Engine)
add_subdirectory(Measure)
add_subdirectory(Phases)

add_subdirectory(Cpu)
add_subdirectory(Gpu)
add_subdirectory(Cuda)
add_subdirectory(Hip)
add_subdirectory(Nic)
add_subdirectory(Ranks)
