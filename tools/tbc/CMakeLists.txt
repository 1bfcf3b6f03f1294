# The runtime is here only to ask this host's GPU driver what it has, and to give
# predictions the shape of results.
tb_add_program(tbc SOURCES DiagnosticOutput.cpp Flags.cpp tbc.cpp
  DEPENDS Driver Explain Launch Report)
