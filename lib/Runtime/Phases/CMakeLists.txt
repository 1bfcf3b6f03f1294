target_sources(tbRuntime PRIVATE
  Pause.cpp PreparedRun.cpp Search.cpp TestBuffers.cpp TestRunner.cpp
  TimedRuns.cpp Validator.cpp)
