target_sources(tbCompat PRIVATE
  A2a.cpp
  A2aSweep.cpp
  HealthCheck.cpp
  P2p.cpp
  Scaling.cpp
  SmokeTest.cpp
)
