tb_add_program(tb-lsp SOURCES tb-lsp.cpp DEPENDS LanguageServer Launch)
