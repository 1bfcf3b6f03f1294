target_sources(tbRuntime PRIVATE
  CpuBackend.cpp CpuKernels.cpp CpuQueues.cpp HostMemory.cpp LoopHints.cpp
  MemoryBudget.cpp Pinning.cpp Placement.cpp Team.cpp)
