target_sources(tbRuntime PRIVATE
  Copies.cpp Discovery.cpp Driver.cpp GpuBackend.cpp HardwareQueues.cpp
  Launches.cpp Library.cpp Memory.cpp Order.cpp Queues.cpp Seating.cpp
  Session.cpp Work.cpp)
