target_sources(tbRuntime PRIVATE
  Cluster.cpp Neighbours.cpp Pooling.cpp Roster.cpp)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX GLOBAL)
if(MPI_CXX_FOUND)
  tb_add_plugin(tbmpi MpiPlugin.cpp MPI::MPI_CXX)
else()
  message(NOTICE "No MPI: tbrun will run only plans for one rank")
endif()
