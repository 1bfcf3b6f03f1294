target_sources(tbRuntime PRIVATE
  Chain.cpp Counter.cpp Engine.cpp EventLog.cpp Fit.cpp QueueAgents.cpp
  Simulation.cpp TestRun.cpp Tracer.cpp)
