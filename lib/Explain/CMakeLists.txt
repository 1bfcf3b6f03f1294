tb_tablegen(Tables/All.td Explanations.inc --gen-rows --class=Explanation)

tb_add_library(Explain
  SOURCES
    Example.cpp
    Explanation.cpp
    Explanations.cpp
  DEPENDS Basic)
