target_sources(tbRuntime PRIVATE
  Addressing.cpp Interface.cpp Link.cpp NicBackend.cpp NicQueues.cpp Staging.cpp
  Wiring.cpp)

find_path(TB_FABRIC_INCLUDE_DIR rdma/fabric.h)
find_library(TB_FABRIC_LIBRARY fabric)
if(TB_FABRIC_INCLUDE_DIR AND TB_FABRIC_LIBRARY)
  add_library(tbLibfabric INTERFACE)
  target_include_directories(tbLibfabric SYSTEM INTERFACE ${TB_FABRIC_INCLUDE_DIR})
  target_link_libraries(tbLibfabric INTERFACE ${TB_FABRIC_LIBRARY})
  tb_add_plugin(tbfabric FabricPlugin.cpp tbLibfabric)
else()
  message(NOTICE "No libfabric: tbrun will not run NIC executors")
endif()
