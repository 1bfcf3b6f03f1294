tb_add_unit_test(Cluster
  SOURCES FaultSweep.cpp InterfaceTest.cpp NicOptionsTest.cpp ShareTest.cpp
  DEPENDS Driver Runtime)
