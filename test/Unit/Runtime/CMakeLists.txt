tb_add_unit_test(Runtime
  SOURCES
    BalancerTest.cpp
    DataTest.cpp
    Harness.cpp
    LoopHintsTest.cpp
    MeasurementTest.cpp
    MemoryTest.cpp
    RunsTest.cpp
    ValidationTest.cpp
    WaitingTest.cpp
  DEPENDS Driver Runtime)
