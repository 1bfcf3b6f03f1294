target_sources(tbRuntime PRIVATE
  Balancer.cpp Links.cpp RunTimes.cpp SharedWork.cpp Statistics.cpp)
