add_subdirectory(Kernels)
add_subdirectory(Compile)

tb_add_library(Lower
  SOURCES
    AccessCosts.cpp
    Accesses.cpp
    BufferReuse.cpp
    Dependencies.cpp
    Elided.cpp
    Elision.cpp
    FirstUses.cpp
    Graph.cpp
    Indexed.cpp
    Lower.cpp
    Matrices.cpp
    Scheduler.cpp
    Staging.cpp
    Variants.cpp
  DEPENDS Plan)
