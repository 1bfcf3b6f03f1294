tb_add_program(tb-help
  SOURCES Completion.cpp Help.cpp Main.cpp ManPage.cpp
  DEPENDS Basic Compat Explain)
