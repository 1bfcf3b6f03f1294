tb_add_program(tb-manual
  SOURCES Completion.cpp Help.cpp ManPage.cpp Manual.cpp
  DEPENDS Basic)
