tb_add_program(tbrun
  SOURCES
    Compile.cpp
    Describe.cpp
    Flags.cpp
    ReportFiles.cpp
    tbrun.cpp
  DEPENDS Launch Report)

foreach(plugin tbmpi tbfabric)
  if(TARGET ${plugin})
    add_dependencies(tbrun ${plugin})
  endif()
endforeach()

# With these, a copy runs on a node that has only the C library.
target_link_options(tbrun PRIVATE -static-libstdc++ -static-libgcc)
