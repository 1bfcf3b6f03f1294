target_sources(tbRuntime PRIVATE
  Counter.cpp Engine.cpp EventLog.cpp Fit.cpp QueueAgents.cpp Simulation.cpp
  TestRun.cpp Tracer.cpp)
