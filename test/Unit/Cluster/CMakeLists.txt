tb_add_unit_test(Cluster
  SOURCES InterfaceTest.cpp NicOptionsTest.cpp ShareTest.cpp
  DEPENDS Driver Runtime)
