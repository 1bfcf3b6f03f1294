tb_add_program(tbbench-synthetic SOURCES Inputs/Synthetic.cpp DEPENDS Compat)
