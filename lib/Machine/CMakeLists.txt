tb_tablegen(GpuModels.td GpuModels.inc --gen-rows --class=GpuModel)

# A static hwloc lets tbrun be copied to a node that has none. Whether the
# archive links by itself depends on how it was configured.
find_path(TB_HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
find_library(TB_HWLOC_ARCHIVE libhwloc.a)
if(TB_HWLOC_ARCHIVE AND NOT DEFINED TB_HWLOC_IS_STATIC)
  try_compile(TB_HWLOC_IS_STATIC
    SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/Hwloc/NoUdev.cpp
    SOURCE_FROM_CONTENT Main.cpp [[
      extern "C" int hwloc_topology_load(void *);
      int main() { return hwloc_topology_load(nullptr); }]]
    LINK_LIBRARIES ${TB_HWLOC_ARCHIVE} ${CMAKE_DL_LIBS})
endif()
find_library(TB_HWLOC_LIBRARY hwloc REQUIRED)
set(hwloc ${TB_HWLOC_LIBRARY})
if(TB_HWLOC_IS_STATIC)
  add_library(tbNoUdev STATIC Hwloc/NoUdev.cpp)
  set_target_properties(tbNoUdev PROPERTIES CXX_VISIBILITY_PRESET hidden)
  tb_static_in_programs(hwloc "${TB_HWLOC_ARCHIVE};tbNoUdev;${CMAKE_DL_LIBS}" ${hwloc})
endif()

tb_add_library(Machine
  SOURCES
    Counts.cpp
    GpuModel.cpp
    Hwloc.cpp
    Hwloc/Gpus.cpp
    Hwloc/Links.cpp
    Hwloc/Nodes.cpp
    Hwloc/Pci.cpp
    Hwloc/Xml.cpp
    Machine.cpp
    MachineFile.cpp
    NicChoice.cpp
    PcieTree.cpp
    Print.cpp
    Verify.cpp
    Wiring.cpp
    WiringVerifier.cpp
  DEPENDS Basic
  LINK ${hwloc})
target_include_directories(tbMachine SYSTEM PRIVATE ${TB_HWLOC_INCLUDE_DIR})

find_package(LibXml2 REQUIRED)
tb_add_library(Load
  SOURCES Load.cpp Nccl.cpp Xml.cpp
  DEPENDS Machine
  LINK LibXml2::LibXml2)
