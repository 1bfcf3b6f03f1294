target_sources(tbRuntime PRIVATE
  Balancer.cpp Executors.cpp Expectations.cpp Links.cpp RunTimes.cpp
  SharedWork.cpp Statistics.cpp)
