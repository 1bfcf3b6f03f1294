tb_add_library(Launch
  SOURCES
    Launch.cpp
    Signals.cpp
    Target.cpp
  DEPENDS Load Runtime)
