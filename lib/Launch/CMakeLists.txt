tb_add_library(Launch
  SOURCES
    LastResort.cpp
    Launch.cpp
    Signals.cpp
    Target.cpp
  DEPENDS Load Runtime)
