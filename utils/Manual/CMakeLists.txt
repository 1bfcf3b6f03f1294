tb_add_program(tb-manual SOURCES Manual.cpp DEPENDS Explain)

add_custom_target(docs COMMAND tb-manual ${PROJECT_SOURCE_DIR}/docs
  COMMENT "Writing docs/diagnostics.md and docs/options.md")
