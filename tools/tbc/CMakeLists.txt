# The runtime is here only to ask this host's GPU driver what it has, and to give
# predictions the shape of results.
tb_add_program(tbc SOURCES Flags.cpp tbc.cpp DEPENDS Driver Launch Report)
