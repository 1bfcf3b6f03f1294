tb_add_program(tbbench SOURCES tbbench.cpp DEPENDS Compat)

foreach(plugin tbmpi tbfabric)
  if(TARGET ${plugin})
    add_dependencies(tbbench ${plugin})
  endif()
endforeach()
